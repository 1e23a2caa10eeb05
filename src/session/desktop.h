// The desktop that one case of a session file runs on.

#ifndef PANECHECK_SRC_SESSION_DESKTOP_H_
#define PANECHECK_SRC_SESSION_DESKTOP_H_

#include <memory>
#include "panecheck/mcp.h"
#include "panecheck/tools_options.h"
#include "src/driver/desktop/desktop_driver.h"
#include "src/results/screen_subject.h"
#include "src/results/test_run.h"
#include "src/session/variable_scope.h"

namespace panecheck::internal {

// What session files need for a desktop. A front end that links a back end passes this in.
struct DesktopSupport {
  const Backend& backend;
  McpServer (*serve_tools)(std::shared_ptr<DesktopDriver> desktop, ToolsOptions options,
                           ServerOptions server);
};

namespace session {

class CaseDesktop {
 public:
  // The display starts when it is first used.
  static absl::StatusOr<std::unique_ptr<CaseDesktop>> Create(const DesktopSupport& support,
                                                             const DesktopConfig& config,
                                                             const DesktopFlags& flags);
  CaseDesktop(const DesktopSupport& support, std::string target_monitor,
              std::shared_ptr<DesktopDriver> driver);
  ~CaseDesktop();

  const std::shared_ptr<DesktopDriver>& driver() const { return driver_; }

  // What a server needs in its environment to work on this desktop.
  absl::StatusOr<Variables> Environment();
  // Creates a server of the type panecheck. `tools` holds the options that the file does not set.
  absl::StatusOr<McpServer> Tools(const ServerConfig& server, VariableScope& scope,
                                  ToolsOptions tools, ServerOptions options);
  // A sentence that tells the agent which monitor to work on.
  absl::StatusOr<std::string> MonitorInstruction();
  // Captures all monitors, once the screen is steady or the timeout has passed.
  absl::StatusOr<Snapshot> SteadyScreenshot(Millis timeout);
  // Empty while the desktop has no window.
  DiagnosticsList diagnostics();

 private:
  absl::StatusOr<std::optional<Monitor>> TargetMonitor();

  const DesktopSupport& support_;
  const std::string target_monitor_;
  const std::shared_ptr<DesktopDriver> driver_;
  const std::shared_ptr<Diagnostics> diagnostics_;
  ScreenSubject screen_;
  Watcher watcher_{screen_};
};

}  // namespace session

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_SESSION_DESKTOP_H_
