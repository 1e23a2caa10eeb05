// The part of windows.h that is about monitors.

#include <ostream>

#include "src/base/rects.h"
#include "src/desktop/windows.h"

namespace panecheck {

std::ostream& operator<<(std::ostream& out, const Monitor& monitor) {
  return out << (monitor.primary ? "primary " : "") << "monitor " << monitor.index << " at "
             << monitor.bounds;
}

namespace internal {

absl::StatusOr<std::vector<Monitor>> ListMonitors(Session& session) {
  PC_ASSIGN_OR_RETURN(Platform * platform, session.platform());
  return platform->Monitors();
}

absl::StatusOr<Monitor> FindMonitor(Session& session, int index) {
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(session));
  const auto count = static_cast<int>(monitors.size());
  if (index >= 0 && index < count) return monitors[static_cast<size_t>(index)];
  return Error(
      ErrorCode::kMonitorNotFound,
      Cat("There is no monitor ", index, ": the desktop has ", Plural(count, "monitor"), "."),
      "Ask for more with DesktopOptions::monitors.");
}

absl::StatusOr<Monitor> FindMonitorByRole(Session& session, bool primary) {
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(session));
  for (const Monitor& monitor : monitors) {
    if (monitor.primary == primary) return monitor;
  }
  return Error(ErrorCode::kMonitorNotFound, "The desktop has no secondary monitor.",
               "Ask for one with DesktopOptions::monitors.");
}

absl::StatusOr<Rect> ScreenBounds(Session& session) {
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(session));
  Rect all;
  for (const Monitor& monitor : monitors) all = Hull(all, monitor.bounds);
  return all;
}

}  // namespace internal
}  // namespace panecheck
