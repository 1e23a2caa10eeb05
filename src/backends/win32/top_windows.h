// Top-level windows: what they are, and changing them.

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

// Those that are shown or minimized, popups too, from the bottom to the top.
std::vector<HWND> Stack();

// A menu, a dropped list, a tooltip or the like.
bool IsPopup(HWND window);

// The frame of a packaged app belongs to ApplicationFrameHost. This is the app's own window in it;
// or null, for any other window.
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
  // As they were last seen. A minimized window is parked far off the screen.
  std::map<WindowHandle, WindowState> known_;
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_TOP_WINDOWS_H_
