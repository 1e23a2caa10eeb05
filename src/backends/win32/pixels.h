// Screen coordinates, always in physical pixels. Windows scales coordinates for any thread that is
// not per-monitor DPI aware.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_PIXELS_H_
#define PANECHECK_SRC_BACKENDS_WIN32_PIXELS_H_

#include <vector>

#include "panecheck/window_state.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {

// Makes this thread per-monitor DPI aware while in scope, whatever mode the test program chose.
class ScopedDpiAwareness {
 public:
  ScopedDpiAwareness();
  ScopedDpiAwareness(const ScopedDpiAwareness&) = delete;
  ScopedDpiAwareness& operator=(const ScopedDpiAwareness&) = delete;
  ~ScopedDpiAwareness();

 private:
  DPI_AWARENESS_CONTEXT before_;
};

// Makes the process per-monitor DPI aware, unless it has a mode. UI Automation uses that mode.
void EnableDpiAwareness();

inline Rect ToRect(const RECT& box) {
  return {box.left, box.top, box.right - box.left, box.bottom - box.top};
}

// Both return screen coordinates.
Rect WindowRect(HWND window);
Rect ClientRect(HWND window);

// Returns the DPI of the monitor that shows most of the window.
UINT DpiAt(HWND window);

// Returns the primary monitor first, then the others from left to right.
std::vector<Monitor> ReadMonitors();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_PIXELS_H_
