// A desktop as an MCP server.
#ifndef PANECHECK_SRC_TOOLS_DESKTOP_SERVER_H_
#define PANECHECK_SRC_TOOLS_DESKTOP_SERVER_H_

#include "panecheck/tools_options.h"
#include "src/desktop/session.h"
#include "src/mcp/server.h"

namespace panecheck::internal {

std::vector<ServedTool> ServedDesktopTools(std::shared_ptr<Session> session, ToolsOptions options);

// Those, for a harness in this process.
McpServer LocalDesktopServer(std::shared_ptr<Session> session, ToolsOptions options,
                             ServerOptions server);

// Each is WxH or WxH+X+Y. One without a place goes to the right of the one before.
absl::StatusOr<DesktopOptions> DesktopWithMonitors(const std::vector<std::string>& monitors);

// The tools' reference page, in Markdown.
std::string ToolReference();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_SERVER_H_
