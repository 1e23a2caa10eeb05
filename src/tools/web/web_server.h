// The web tools and their artifacts, as an MCP server or a command offers them.

#ifndef PANECHECK_SRC_TOOLS_WEB_WEB_SERVER_H_
#define PANECHECK_SRC_TOOLS_WEB_WEB_SERVER_H_

#include "src/mcp/server.h"
#include "src/tools/web/web_context.h"

namespace panecheck::internal::tools {

std::vector<ServedTool> ServedWebTools(const std::shared_ptr<WebContext>& context);
ServedResources ServedArtifacts(const std::shared_ptr<ArtifactStore>& store);

// Runs the tool called `name`, and returns its result without the `ok` member.
absl::StatusOr<Json> RunWebTool(WebContext& context, std::string_view name, const Json& arguments,
                                const CallContext& request);

// The tools' reference page, in Markdown.
std::string WebToolReference();

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_WEB_SERVER_H_
