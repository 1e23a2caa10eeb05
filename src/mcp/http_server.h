// Streamable HTTP on the loopback interface. It is a library of its own, so that only programs that
// serve it link cpp-httplib.
#ifndef PANECHECK_SRC_MCP_HTTP_SERVER_H_
#define PANECHECK_SRC_MCP_HTTP_SERVER_H_

#include "src/mcp/server.h"

namespace panecheck::internal {

struct HttpServing {
  int port = 0;       // 0 chooses any free port.
  std::string token;  // If set, every request must send this bearer token.
  std::function<void(const std::string& url, const std::string& reports_url)> on_listening;
  // If set, the HTML and PNG files in this folder's subfolders are served under `reports_url`.
  Path reports = {};
};

// Returns only if it cannot listen.
absl::Status ServeHttp(Server& server, const HttpServing& options);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_HTTP_SERVER_H_
