// Finding windows and monitors, and changing windows. A change returns when it has happened.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_WINDOWS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_WINDOWS_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

// A window that was found. `process_id` distinguishes it from a later window with the same handle.
struct WindowRef {
  std::shared_ptr<DesktopDriver> desktop;
  WindowHandle handle = 0;
  int process_id = 0;
  mutable std::string title;  // As last seen, for messages.
  // For a dialog that is drawn inside the window `handle`: the key of its element.
  std::string inner_key = {};

  WindowRef Outer() const { return {desktop, handle, process_id, inner_key.empty() ? title : ""}; }
  std::string Name() const { return "window " + Quote(title); }
};

WindowRef RefTo(const std::shared_ptr<DesktopDriver>& desktop, const WindowState& state);

absl::StatusOr<std::vector<WindowState>> ListWindows(DesktopDriver& desktop);

// Lists the windows of the program and its descendants, and handed-over windows (see hand_over.h).
absl::StatusOr<std::vector<WindowState>> ListWindows(DesktopDriver& desktop,
                                                     RunningProgram& program);

// "normal", "minimized", "maximized" or "hidden".
const char* StateName(const WindowState& window);

// If the window is gone, only `closed`, `handle` and `title` are set in the result.
absl::StatusOr<WindowState> StateOf(const WindowRef& window);

// Like StateOf, but fails with the reason if the window is gone.
absl::StatusOr<WindowState> LiveStateOf(const WindowRef& window);

// Like LiveStateOf, but also fails while the window is minimized or hidden.
absl::StatusOr<WindowState> ShownStateOf(const WindowRef& window);

struct WindowSearch {
  std::function<bool(const WindowState&)> accepts;
  std::string wanted;                       // Completes the message "No window ...".
  std::shared_ptr<RunningProgram> program;  // Null for all windows.
  bool must_be_unique = true;               // If false, the topmost match is used.
  bool is_early_look = false;               // The caller will search again.
};

absl::StatusOr<WindowState> AwaitWindow(DesktopDriver& desktop, const WindowSearch& search,
                                        const Deadline& deadline);

// The dialogs of a window, and their dialogs, from the bottom to the top.
absl::StatusOr<std::vector<WindowState>> DialogsOf(const WindowRef& window);

// Waits until the window has a dialog that responds, and returns the topmost dialog.
absl::StatusOr<WindowRef> AwaitDialog(const WindowRef& window, const Deadline& deadline);

// The windows in which to look for an element of `window`: itself, and then its visible dialogs. A
// dialog for which `comes_first` holds is put in front.
absl::StatusOr<std::vector<WindowRef>> WithDialogs(
    const WindowRef& window, const std::function<bool(const WindowState&)>& comes_first = nullptr);

// An error while the window has a modal dialog.
absl::Status RefuseIfBlocked(const WindowRef& window);

// Ensures that a click at `point`, relative to the window's top left corner, would hit the window.
// Returns the screen position of that corner.
absl::StatusOr<Point> Uncover(const WindowRef& window, Point point, const Deadline& deadline);

absl::Status Activate(const WindowRef& window, const Deadline& deadline);
absl::Status Minimize(const WindowRef& window, const Deadline& deadline);
absl::Status Maximize(const WindowRef& window, const Deadline& deadline);
// Returns a minimized or maximized window to the normal state.
absl::Status Restore(const WindowRef& window, const Deadline& deadline);
absl::Status SetBounds(const WindowRef& window, std::optional<Point> position,
                       std::optional<Size> size, const Deadline& deadline);
absl::Status MoveToMonitor(const WindowRef& window, int index, const Deadline& deadline);

// Waits until the window is gone. If the window opens a dialog instead, returns that dialog.
absl::StatusOr<std::optional<WindowRef>> Close(const WindowRef& window, const Deadline& deadline);

absl::StatusOr<std::vector<Monitor>> ListMonitors(DesktopDriver& desktop);
absl::StatusOr<Monitor> FindMonitor(DesktopDriver& desktop, int index);
// Returns the primary monitor, or the first secondary monitor if `primary` is false.
absl::StatusOr<Monitor> FindMonitorByRole(DesktopDriver& desktop, bool primary);
// Each monitor is WxH or WxH+X+Y. Without a position, it is placed right of the previous monitor.
absl::StatusOr<DesktopOptions> DesktopWithMonitors(const std::vector<std::string>& monitors);
// The smallest rectangle round all monitors.
absl::StatusOr<Rect> ScreenBounds(DesktopDriver& desktop);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_WINDOWS_H_
