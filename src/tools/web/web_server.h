// The web tools and their artifacts, as an MCP server or a command offers them.

#ifndef PANECHECK_TOOLS_WEB_WEB_SERVER_H_
#define PANECHECK_TOOLS_WEB_WEB_SERVER_H_

#include "src/mcp/server.h"
#include "src/tools/web/studio.h"

namespace panecheck::internal::web_tools {

std::vector<ServedTool> ServedWebTools(const std::shared_ptr<Studio>& studio);
ServedResources ServedArtifacts(const std::shared_ptr<ArtifactStore>& store);

// The result of the tool of that name, without `ok`.
absl::StatusOr<Record> RunWebTool(Studio& studio, std::string_view name, const Record& arguments,
                                  const CallContext& context);

// The tools' reference page, in Markdown.
std::string WebToolReference();

}  // namespace panecheck::internal::web_tools

#endif  // PANECHECK_TOOLS_WEB_WEB_SERVER_H_
