// One call to a web tool.

#ifndef PANECHECK_SRC_TOOLS_WEB_WEB_CALL_H_
#define PANECHECK_SRC_TOOLS_WEB_WEB_CALL_H_

#include "src/tools/tool.h"
#include "src/tools/web/web_context.h"

namespace panecheck::internal::tools {

struct WebCall : Call {
  WebContext& context;
};

using WebTool = Tool<WebCall>;

WebTool CaptureTool();
WebTool CheckpointTool();
WebTool DiffTool();
WebTool CompareTool();
WebTool VisualCheckTool();

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_WEB_CALL_H_
