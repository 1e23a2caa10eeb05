// Lists, describes and controls top-level windows.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_TOP_WINDOWS_H_
#define PANECHECK_SRC_BACKENDS_WIN32_TOP_WINDOWS_H_

#include <map>
#include <vector>

#include "src/base/win32/api.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::win32 {

inline HWND ToWindow(WindowHandle handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<HWND>(static_cast<uintptr_t>(handle));
}
inline WindowHandle ToHandle(HWND window) { return reinterpret_cast<uintptr_t>(window); }

// Returns the shown and minimized top-level windows, including popups, from bottom to top.
std::vector<HWND> Stack();

// Whether the window is a menu, a drop-down list, a tooltip or similar.
bool IsPopup(HWND window);

// The frame of a packaged app belongs to ApplicationFrameHost. Returns the app's own window inside
// such a frame, or null if `window` is not such a frame.
HWND AppContentOf(HWND window);

// The open popups that belong to the window, from the bottom to the top.
std::vector<HWND> PopupsOf(HWND window);

// Without the title bar and the border, but with the menu bar and the window's own scroll bars.
Rect BoundsOf(HWND window);

class TopWindows {
 public:
  std::vector<WindowState> Windows();
  static std::vector<TopWindow> Popups();
  static TopWindow WindowAt(Point point);
  static absl::Status Request(HWND window, WindowCommand command);
  static absl::Status RequestBounds(HWND window, const Rect& bounds);

 private:
  // The last known states. Needed because Windows moves a minimized window far off the screen.
  std::map<WindowHandle, WindowState> known_;
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_TOP_WINDOWS_H_
