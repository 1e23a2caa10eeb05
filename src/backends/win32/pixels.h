// Coordinates. Windows scales them for a thread that has not said that it knows of each monitor's
// density; ours are always real pixels.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_PIXELS_H_
#define PANECHECK_SRC_BACKENDS_WIN32_PIXELS_H_

#include <vector>

#include "panecheck/window_state.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {

// For this thread, while it lives: the test program may have chosen otherwise for itself.
class RealPixels {
 public:
  RealPixels();
  RealPixels(const RealPixels&) = delete;
  RealPixels& operator=(const RealPixels&) = delete;
  ~RealPixels();

 private:
  DPI_AWARENESS_CONTEXT before_;
};

// For the whole process, unless it has chosen already. UI Automation goes by that.
void PreferRealPixels();

inline Rect ToRect(const RECT& box) {
  return {box.left, box.top, box.right - box.left, box.bottom - box.top};
}

// Both are on the screen.
Rect WindowRect(HWND window);
Rect ClientRect(HWND window);

// Of the monitor that shows most of the window.
UINT DpiAt(HWND window);

// The primary one first, then from left to right.
std::vector<Monitor> ReadMonitors();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_PIXELS_H_
