#include "matchers/core/access.h"
#include "matchers/core/program.h"
#include "panecheck/tools.h"
#include "src/backends/backends.h"
#include "src/session/desktop.h"
#include "src/tools/desktop/desktop_server.h"

namespace panecheck {

McpServer DesktopTools(Desktop& desktop, ToolsOptions options, ServerOptions server) {
  if (!options.timeout) options.timeout = internal::ThisProgram().flags.timeout;
  return internal::LocalDesktopServer(internal::Access::Impl(desktop), std::move(options),
                                      std::move(server));
}

const internal::DesktopSupport* internal::DesktopForSessions() {
  static const DesktopSupport kSupport = {DefaultBackend(), LocalDesktopServer};
  return &kSupport;
}

}  // namespace panecheck
