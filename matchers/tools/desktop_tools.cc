#include "matchers/core/access.h"
#include "matchers/core/program.h"
#include "panecheck/tools.h"
#include "src/tools/desktop_server.h"
#include "src/tools/session_hook.h"

namespace panecheck {

McpServer DesktopTools(Desktop& desktop, ToolsOptions options, ServerOptions server) {
  if (!options.timeout) options.timeout = internal::ThisProgram().flags.timeout;
  return internal::LocalDesktopServer(internal::Access::Impl(desktop), std::move(options),
                                      std::move(server));
}

bool internal::EnableDesktopSessions() {
  AddDesktopToSessions();
  return true;
}

}  // namespace panecheck
