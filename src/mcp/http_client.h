// HTTP on libcurl. On Linux it is loaded on first use, since that takes as long as comparing two
// screenshots. Redirects are not followed, so that a key goes only where the user sent it.
#ifndef PANECHECK_SRC_MCP_HTTP_CLIENT_H_
#define PANECHECK_SRC_MCP_HTTP_CLIENT_H_

#include <map>
#include <memory>
#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

struct HttpRequest {
  std::string method;
  std::string url;
  std::map<std::string, std::string> headers = {};
  std::string body = {};
};

struct HttpResponse {
  int status = 0;                              // Until all headers have come.
  std::map<std::string, std::string> headers;  // By their names in lower case.
  std::string body;                            // What has come, and was not taken out.
  bool finished = false;
  absl::Status failure;  // Why it finished early.
  bool reached = true;   // False if there never was a connection.

  std::string Header(const std::string& name) const;
};

// For one thread. Connections are kept for later requests.
class HttpClient {
 public:
  static absl::StatusOr<std::unique_ptr<HttpClient>> Create();

  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  // The response fills as Pump is called. Dropping it, which must happen before this client ends,
  // breaks off the request.
  absl::StatusOr<std::shared_ptr<HttpResponse>> Start(HttpRequest request);

  // Returns when any response has news, or at the deadline.
  void Pump(const Deadline& deadline);

  absl::StatusOr<HttpResponse> Fetch(HttpRequest request, const Deadline& deadline);

 private:
  struct Transfer;

  HttpClient() = default;

  void* transfers_ = nullptr;
  bool news_ = false;
};

// Without its user, password and query, any of which may be a secret.
std::string UrlForDisplay(const std::string& url);

// `reference` as a browser at `base` would read it. It must have the same scheme, host and port.
absl::StatusOr<std::string> ResolveOnSameOrigin(const std::string& base,
                                                const std::string& reference);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_HTTP_CLIENT_H_
