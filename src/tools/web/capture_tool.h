// screenshot_capture, and what a checkpoint shares with it.

#ifndef PANECHECK_TOOLS_WEB_CAPTURE_TOOL_H_
#define PANECHECK_TOOLS_WEB_CAPTURE_TOOL_H_

#include "src/tools/web/web_tool.h"

namespace panecheck::internal::web_tools {

Record AuthSchema();
Parameter WaitTimeout();
Parameter MaxHeight();
Theme ThemeNamed(const Record& name);

// Writes the picture, and gives the artifact its metadata.
absl::Status TakeCapture(Studio& studio, const Visit& visit, bool full_page, Account* account,
                         const Deadline& cancellation, size_t lane, Artifact& artifact);

}  // namespace panecheck::internal::web_tools

#endif  // PANECHECK_TOOLS_WEB_CAPTURE_TOOL_H_
