// A desktop as an MCP server.
#ifndef PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_SERVER_H_
#define PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_SERVER_H_

#include "panecheck/tools_options.h"
#include "src/driver/desktop/desktop_driver.h"
#include "src/mcp/server.h"

namespace panecheck::internal {

std::vector<ServedTool> ServedDesktopTools(std::shared_ptr<DesktopDriver> desktop,
                                           ToolsOptions options);

// The same tools as an in-process server, for a harness.
McpServer LocalDesktopServer(std::shared_ptr<DesktopDriver> desktop, ToolsOptions options,
                             ServerOptions server);

// The tools' reference page, in Markdown.
std::string ToolReference();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_SERVER_H_
