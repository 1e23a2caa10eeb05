// Finding windows and monitors, and changing windows. A change returns when it has happened.
#ifndef PANECHECK_SRC_DESKTOP_WINDOWS_H_
#define PANECHECK_SRC_DESKTOP_WINDOWS_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "src/desktop/session.h"

namespace panecheck::internal {

// A window that was found. The process tells it from a later window that is given the same handle.
struct WindowRef {
  std::shared_ptr<Session> session;
  WindowHandle handle = 0;
  int process_id = 0;
  mutable std::string title;  // As last seen, for messages.

  std::string Name() const { return "window " + Quote(title); }
};

WindowRef RefTo(const std::shared_ptr<Session>& session, const WindowState& state);

absl::StatusOr<std::vector<WindowState>> ListWindows(Session& session);

// Those of the program and its descendants, or those that it has handed over: see hand_over.h.
absl::StatusOr<std::vector<WindowState>> ListWindows(Session& session, RunningProgram& program);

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

absl::StatusOr<WindowState> AwaitWindow(Session& session, const WindowSearch& search,
                                        const Deadline& deadline);

// The program's first window that is no splash screen, once it has the keyboard and answers.
absl::StatusOr<WindowRef> AwaitMainWindow(const std::shared_ptr<Session>& session,
                                          const std::shared_ptr<RunningProgram>& program,
                                          const Deadline& deadline);

// The dialogs of a window, and their dialogs, from the bottom to the top.
absl::StatusOr<std::vector<WindowState>> DialogsOf(const WindowRef& window);

// The topmost of them, once there is one and it answers.
absl::StatusOr<WindowRef> AwaitDialog(const WindowRef& window, const Deadline& deadline);

// An error while the window has a modal dialog.
absl::Status RefuseIfBlocked(const WindowRef& window);

// Sees to it that the mouse would hit the window at `point`, counted from its corner; and returns
// where that corner is on the screen.
absl::StatusOr<Point> Expose(const WindowRef& window, Point point, const Deadline& deadline);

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

absl::StatusOr<std::vector<Monitor>> ListMonitors(Session& session);
absl::StatusOr<Monitor> FindMonitor(Session& session, int index);
// The primary one, or the first of the others.
absl::StatusOr<Monitor> FindMonitorByRole(Session& session, bool primary);
// The smallest rectangle round all monitors.
absl::StatusOr<Rect> ScreenBounds(Session& session);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DESKTOP_WINDOWS_H_
