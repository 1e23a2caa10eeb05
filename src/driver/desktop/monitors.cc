// The part of windows.h that is about monitors.

#include <ostream>

#include <re2/re2.h>
#include "src/base/rects.h"
#include "src/driver/desktop/windows.h"

namespace panecheck {

std::ostream& operator<<(std::ostream& out, const Monitor& monitor) {
  return out << (monitor.primary ? "primary " : "") << "monitor " << monitor.index << " at "
             << monitor.bounds;
}

namespace internal {

absl::StatusOr<std::vector<Monitor>> ListMonitors(DesktopDriver& desktop) {
  PC_ASSIGN_OR_RETURN(Platform * platform, desktop.platform());
  return platform->windows->Monitors();
}

absl::StatusOr<Monitor> FindMonitor(DesktopDriver& desktop, int index) {
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(desktop));
  const auto count = static_cast<int>(monitors.size());
  if (index >= 0 && index < count) return monitors[static_cast<size_t>(index)];
  return Error(
      ErrorCode::kMonitorNotFound,
      Cat("There is no monitor ", index, ": the desktop has ", Plural(count, "monitor"), "."),
      Hint::kAddMonitor);
}

absl::StatusOr<Monitor> FindMonitorByRole(DesktopDriver& desktop, bool primary) {
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(desktop));
  for (const Monitor& monitor : monitors) {
    if (monitor.primary == primary) return monitor;
  }
  return Error(ErrorCode::kMonitorNotFound, "The desktop has no secondary monitor.",
               Hint::kAddMonitor);
}

absl::StatusOr<DesktopOptions> DesktopWithMonitors(const std::vector<std::string>& monitors) {
  DesktopOptions options;
  for (const std::string& text : monitors) {
    Rect box = options.monitors.empty() ? Rect() : options.monitors.back();
    box.x += box.width;
    if (!RE2::FullMatch(text, R"((\d{1,5})x(\d{1,5}))", &box.width, &box.height) &&
        !RE2::FullMatch(text, R"((\d{1,5})x(\d{1,5})\+?(-?\d{1,5})\+?(-?\d{1,5}))", &box.width,
                        &box.height, &box.x, &box.y)) {
      return Invalid(Cat("A monitor needs a size such as 1280x720 or 1280x720+1920+0, not ",
                         Quote(text), "."));
    }
    options.monitors.push_back(box);
  }
  if (options.monitors.size() == 1) options.size = std::exchange(options.monitors, {})[0].size();
  return options;
}

absl::StatusOr<Rect> ScreenBounds(DesktopDriver& desktop) {
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(desktop));
  Rect all;
  for (const Monitor& monitor : monitors) all = BoundingBox(all, monitor.bounds);
  return all;
}

}  // namespace internal
}  // namespace panecheck
