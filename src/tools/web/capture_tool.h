// screenshot_capture, and what a checkpoint shares with it.

#ifndef PANECHECK_SRC_TOOLS_WEB_CAPTURE_TOOL_H_
#define PANECHECK_SRC_TOOLS_WEB_CAPTURE_TOOL_H_

#include "src/tools/web/web_call.h"

namespace panecheck::internal::tools {

Json AuthSchema();
Parameter WaitTimeout();
Parameter MaxHeight();
Parameter IgnoreRequests();
Parameter FastForward();
// The options that the last three parameters give.
PageOptions CaptureOptionsOf(const WebCall& call);
Theme ThemeNamed(const Json& name);

// Writes the picture, and gives the artifact its metadata.
absl::Status TakeCapture(WebContext& context, const PageRequest& request, bool full_page,
                         Account* account, const Deadline& cancellation, size_t worker,
                         Artifact& artifact);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_CAPTURE_TOOL_H_
