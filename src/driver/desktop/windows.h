// Finding windows and monitors, and changing windows. A change returns when it has happened.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_WINDOWS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_WINDOWS_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

// A window that was found. The process tells it from a later window that is given the same handle.
struct WindowRef {
  std::shared_ptr<DesktopDriver> desktop;
  WindowHandle handle = 0;
  int process_id = 0;
  mutable std::string title;  // As last seen, for messages.

  std::string Name() const { return "window " + Quote(title); }
};

WindowRef RefTo(const std::shared_ptr<DesktopDriver>& desktop, const WindowState& state);

absl::StatusOr<std::vector<WindowState>> ListWindows(DesktopDriver& desktop);

// Those of the program and its descendants, or those that it has handed over: see hand_over.h.
absl::StatusOr<std::vector<WindowState>> ListWindows(DesktopDriver& desktop,
                                                     RunningProgram& program);

// "normal", "minimized", "maximized" or "hidden".
const char* StateName(const WindowState& window);

// A state with only `closed`, the handle and the title set, once the window is gone.
absl::StatusOr<WindowState> StateOf(const WindowRef& window);

// An error that tells why, once the window is gone.
absl::StatusOr<WindowState> LiveStateOf(const WindowRef& window);

// Also an error while it is minimized.
absl::StatusOr<WindowState> ShownStateOf(const WindowRef& window);

struct WindowSearch {
  std::function<bool(const WindowState&)> accepts;
  std::string wanted;                       // Continues "No window ...".
  std::shared_ptr<RunningProgram> program;  // Null for all windows.
  bool must_be_unique = true;               // Else the topmost is taken.
  bool is_early_look = false;               // The caller will search again.
};

absl::StatusOr<WindowState> AwaitWindow(DesktopDriver& desktop, const WindowSearch& search,
                                        const Deadline& deadline);

// The program's first window that is no splash screen, once it has the keyboard and answers.
absl::StatusOr<WindowRef> AwaitMainWindow(const std::shared_ptr<DesktopDriver>& desktop,
                                          const std::shared_ptr<RunningProgram>& program,
                                          const Deadline& deadline);

// The dialogs of a window, and their dialogs, from the bottom to the top.
absl::StatusOr<std::vector<WindowState>> DialogsOf(const WindowRef& window);

// The topmost of them, once there is one and it answers.
absl::StatusOr<WindowRef> AwaitDialog(const WindowRef& window, const Deadline& deadline);

// The windows in which to look for an element of `window`: itself, and then its visible dialogs. A
// dialog for which `comes_first` holds is put in front.
absl::StatusOr<std::vector<WindowRef>> WithDialogs(
    const WindowRef& window, const std::function<bool(const WindowState&)>& comes_first = nullptr);

// An error while the window has a modal dialog.
absl::Status RefuseIfBlocked(const WindowRef& window);

// Sees to it that the mouse would hit the window at `point`, counted from its corner; and returns
// where that corner is on the screen.
absl::StatusOr<Point> Uncover(const WindowRef& window, Point point, const Deadline& deadline);

absl::Status Activate(const WindowRef& window, const Deadline& deadline);
absl::Status Minimize(const WindowRef& window, const Deadline& deadline);
absl::Status Maximize(const WindowRef& window, const Deadline& deadline);
// To the normal state, from either of the others.
absl::Status Restore(const WindowRef& window, const Deadline& deadline);
absl::Status SetBounds(const WindowRef& window, std::optional<Point> position,
                       std::optional<Size> size, const Deadline& deadline);
absl::Status MoveToMonitor(const WindowRef& window, int index, const Deadline& deadline);

// Returns when the window is gone, or with the dialog that it has opened instead.
absl::StatusOr<std::optional<WindowState>> Close(const WindowRef& window, const Deadline& deadline);

absl::StatusOr<std::vector<Monitor>> ListMonitors(DesktopDriver& desktop);
absl::StatusOr<Monitor> FindMonitor(DesktopDriver& desktop, int index);
// The primary one, or the first of the others.
absl::StatusOr<Monitor> FindMonitorByRole(DesktopDriver& desktop, bool primary);
// Each is WxH or WxH+X+Y. One without a place goes to the right of the one before.
absl::StatusOr<DesktopOptions> DesktopWithMonitors(const std::vector<std::string>& monitors);
// The smallest rectangle round all monitors.
absl::StatusOr<Rect> ScreenBounds(DesktopDriver& desktop);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_WINDOWS_H_
