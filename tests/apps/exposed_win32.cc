// Draws 60 frames a second.

#include "tests/apps/exposed_panel.h"
#include "tests/apps/win32.h"

namespace {

app::ExposedPanel panel;
app::ExposedPanel::Mouse mouse;

LRESULT CALLBACK Procedure(HWND window, UINT message, WPARAM word, LPARAM data) {
  if (message == WM_MOUSEMOVE || message == WM_LBUTTONDOWN || message == WM_LBUTTONDBLCLK ||
      message == WM_LBUTTONUP)
    mouse = {LOWORD(data), HIWORD(data), (word & MK_LBUTTON) != 0, mouse.wheel};
  if (message == WM_MOUSEWHEEL) mouse.wheel -= GET_WHEEL_DELTA_WPARAM(word) / WHEEL_DELTA;
  if (message == WM_DESTROY) PostQuitMessage(0);
  if (message != WM_TIMER) return DefWindowProcW(window, message, word, data);
  const HDC canvas = GetDC(window);
  panel.Frame(mouse, [&](int x, int y, int width, int height, bool bright) {
    const RECT box = {x, y, x + width, y + height};
    FillRect(canvas, &box, static_cast<HBRUSH>(GetStockObject(bright ? WHITE_BRUSH : GRAY_BRUSH)));
  });
  mouse.wheel = 0;
  ReleaseDC(window, canvas);
  return 0;
}

}  // namespace

int main() {
  app::Register(L"Panel", Procedure);
  const HWND window = app::MainWindow(L"Panel", L"Panel", WS_OVERLAPPEDWINDOW,
                                      {app::ExposedPanel::kWidth, app::ExposedPanel::kHeight});
  ShowWindow(window, SW_SHOW);
  SetTimer(window, 1, 16, nullptr);
  for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}
