#ifndef PANECHECK_SRC_BACKENDS_X11_EWMH_H_
#define PANECHECK_SRC_BACKENDS_X11_EWMH_H_

#include <vector>

#include "src/backends/x11/connection.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::x11 {

// Windows, through the Extended Window Manager Hints and in the root window's coordinates.
class Ewmh {
 public:
  explicit Ewmh(Connection& x);

  bool HasManager();

  absl::StatusOr<std::vector<WindowState>> Windows();
  absl::StatusOr<TopWindow> WindowAt(Point point);
  absl::StatusOr<std::vector<TopWindow>> Popups();
  absl::Status Request(xcb_window_t window, WindowCommand command);
  absl::Status RequestBounds(xcb_window_t window, const Rect& bounds);

  // The child of the root that holds the window: the manager's frame round it.
  xcb_window_t FrameOf(xcb_window_t window);

  // Returns whether the manager has dealt with all that was sent so far.
  bool AwaitManager(const Deadline& deadline);
  absl::Status AwaitProgram(xcb_window_t window, const Deadline& deadline);

 private:
  struct Cookies;

  Cookies Ask(xcb_window_t window);
  std::optional<WindowState> Collect(const Cookies& cookies);
  int ProcessOf(xcb_window_t window);
  std::optional<TopWindow> AsPopup(xcb_window_t window);
  absl::Status Ping(xcb_window_t window, const Deadline& deadline);

  Connection& x_;
  xcb_window_t probe_;
  xcb_window_t diagnostics_ = XCB_NONE;  // A window that goes when the manager does.
  uint32_t serial_ = 0;
};

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_EWMH_H_
