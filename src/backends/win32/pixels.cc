#include "src/backends/win32/pixels.h"

#include <algorithm>
#include <tuple>

namespace panecheck::internal::win32 {

// NOLINTBEGIN(performance-no-int-to-ptr): the contexts are small numbers.
ScopedDpiAwareness::ScopedDpiAwareness()
    : before_(SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE)) {}

void EnableDpiAwareness() {
  SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE);
}
// NOLINTEND(performance-no-int-to-ptr)

ScopedDpiAwareness::~ScopedDpiAwareness() {
  if (before_ != nullptr) SetThreadDpiAwarenessContext(before_);
}

Rect WindowRect(HWND window) {
  RECT box = {};
  GetWindowRect(window, &box);
  return ToRect(box);
}

// Mapping both corners in one call also works for a window with a right-to-left layout.
Rect ClientRect(HWND window) {
  RECT box = {};
  GetClientRect(window, &box);
  MapWindowPoints(window, nullptr, reinterpret_cast<POINT*>(&box), 2);
  return ToRect(box);
}

UINT DpiAt(HWND window) {
  using Function = HRESULT WINAPI(HMONITOR, int, UINT*, UINT*);
  static Function* const kDpiOf = Lookup<Function>(L"shcore.dll", "GetDpiForMonitor");
  UINT across = USER_DEFAULT_SCREEN_DPI;
  UINT down = 0;
  if (kDpiOf != nullptr)
    kDpiOf(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY), 0, &across, &down);
  return across;
}

std::vector<Monitor> ReadMonitors() {
  std::vector<Monitor> monitors;
  const MONITORENUMPROC add = [](HMONITOR monitor, HDC, RECT*, LPARAM data) -> BOOL {
    MONITORINFO info = {};
    info.cbSize = sizeof info;
    if (GetMonitorInfoW(monitor, &info) != 0) {
      FromParameter<std::vector<Monitor>>(data).push_back(
          {0, ToRect(info.rcMonitor), (info.dwFlags & MONITORINFOF_PRIMARY) != 0});
    }
    return TRUE;
  };
  EnumDisplayMonitors(nullptr, nullptr, add, AsParameter(monitors));
  std::sort(monitors.begin(), monitors.end(), [](const Monitor& a, const Monitor& b) {
    return std::tuple(!a.primary, a.bounds.x, a.bounds.y) <
           std::tuple(!b.primary, b.bounds.x, b.bounds.y);
  });
  for (size_t i = 0; i < monitors.size(); ++i) monitors[i].index = static_cast<int>(i);
  return monitors;
}

}  // namespace panecheck::internal::win32
