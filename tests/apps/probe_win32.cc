// probe.cc in Win32: the same window, keys and options, and its reports in the same words. The
// canvas describes its yellow square through MSAA, as a button.

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "tests/apps/square_accessible.h"
#include "tests/apps/win32.h"
// These need windows.h first.
#include <objbase.h>
#include <shellapi.h>

namespace {

enum Timer { kTurnRed = 1, kTick };

HWND window = nullptr;
HWND text = nullptr;
HWND canvas = nullptr;
bool asks_on_close = false;
bool red = false;
int ticks = 0;

void Print(const std::string& line) {
  std::fputs((line + "\n").c_str(), stdout);
  std::fflush(stdout);
}

bool Ask(const wchar_t* title) {
  return MessageBoxW(window, L"Well?", title, MB_YESNOCANCEL) == IDYES;
}

// As X11 counts them.
int Modifiers() {
  return (GetKeyState(VK_SHIFT) < 0 ? 1 : 0) | (GetKeyState(VK_CONTROL) < 0 ? 4 : 0);
}

void OnKey(WPARAM key, bool down) {
  static int before = 0;  // X11 tells the state before the event.
  std::string name(1, static_cast<char>(key));
  if (key == VK_CONTROL || key == VK_SHIFT) name = key == VK_SHIFT ? "Shift_L" : "Control_L";
  if (key >= VK_F1 && key <= VK_F24) name = "F" + std::to_string(key - VK_F1 + 1);
  if (key <= VK_F24)
    Print("key " + std::string(down ? "down " : "up ") + name + " state " + std::to_string(before));
  before = Modifiers();
  if (!down) return;
  std::wstring content = app::TextOf(text);
  std::erase(content, L'\r');
  if (key == VK_F2) Ask(L"Question");
  if (key == VK_F3) Print("text <" + app::Utf8(content) + ">");
  if (key == VK_F4) SetTimer(canvas, kTurnRed, 300, nullptr);
  if (key == VK_F5) SetTimer(canvas, kTick, 30, nullptr);
  if (key == VK_F6) MessageBoxW(GetActiveWindow(), L"The disk is full.", L"Probe", MB_ICONERROR);
  if (key == VK_F9) Sleep(INFINITE);
  if (key == VK_F10) std::exit(3);
  if (key == VK_F12) RaiseException(EXCEPTION_ACCESS_VIOLATION, 0, 0, nullptr);
}

void OnButton(UINT message, LPARAM place) {
  // Down, up and double, for the left, the right and the middle button.
  const UINT step = (message - WM_LBUTTONDOWN) % 3;
  const char button = "132"[(message - WM_LBUTTONDOWN) / 3];
  Print(std::string(step == 0   ? "press "
                    : step == 1 ? "release "
                                : "double ") +
        button + " at " + std::to_string(LOWORD(place)) + "," + std::to_string(HIWORD(place)) +
        " state " + std::to_string(Modifiers()));
}

void Paint(HDC context) {
  const auto fill = [context](RECT box, COLORREF color) {
    SetDCBrushColor(context, color);
    FillRect(context, &box, static_cast<HBRUSH>(GetStockObject(DC_BRUSH)));
    ExcludeClipRect(context, box.left, box.top, box.right, box.bottom);
  };
  const int left = 10 + ticks % 50 * 4;
  fill({left, 10, left + 20, 30}, RGB(255, 255, 0));
  fill({0, 0, 20'000, 20'000}, red ? RGB(255, 0, 0) : RGB(0, 0, 255));
}

LRESULT CALLBACK OnCanvas(HWND self, UINT message, WPARAM first, LPARAM second) {
  if (message >= WM_LBUTTONDOWN && message <= WM_MBUTTONDBLCLK) OnButton(message, second);
  if (message == WM_ERASEBKGND) return 1;
  if (message == WM_GETOBJECT && static_cast<LONG>(second) == OBJID_CLIENT)
    return app::DescribeSquare(self, first, Print);
  if (message == WM_TIMER) {
    red |= first == kTurnRed;
    ticks += first == kTick ? 1 : 0;
    InvalidateRect(self, nullptr, FALSE);
  }
  if (message != WM_PAINT) return DefWindowProcW(self, message, first, second);
  PAINTSTRUCT painting = {};
  Paint(BeginPaint(self, &painting));
  EndPaint(self, &painting);
  return 0;
}

LRESULT CALLBACK OnWindow(HWND self, UINT message, WPARAM first, LPARAM second) {
  if (message == WM_SIZE) {
    MoveWindow(text, 0, 0, LOWORD(second), 100, TRUE);
    MoveWindow(canvas, 0, 100, LOWORD(second), HIWORD(second) - 100, TRUE);
  }
  if (message == WM_WINDOWPOSCHANGING && IsWindowVisible(self) != 0 &&
      (GetWindowLongW(self, GWL_STYLE) & WS_THICKFRAME) == 0) {
    reinterpret_cast<WINDOWPOS*>(second)->flags |= SWP_NOSIZE;  // NOLINT(performance-no-int-to-ptr)
  }
  if (message == WM_SETFOCUS) SetFocus(text);
  if (message == WM_CLOSE && asks_on_close && !Ask(L"Really close?")) return 0;
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(self, message, first, second);
}

void Observe(const MSG& message) {
  const UINT kind = message.message;
  const bool forward = GET_WHEEL_DELTA_WPARAM(message.wParam) > 0;
  if (kind == WM_MOUSEWHEEL) Print(forward ? "scroll 0" : "scroll 1");
  if (kind == WM_MOUSEHWHEEL) Print(forward ? "scroll 3" : "scroll 2");
  if (kind == WM_KEYDOWN || kind == WM_SYSKEYDOWN || kind == WM_KEYUP)
    OnKey(message.wParam, kind != WM_KEYUP);
}

}  // namespace

int main() {
  _setmode(_fileno(stdout), _O_BINARY);
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
  std::wstring title = L"Probe";
  std::wstring kind = L"Probe";
  DWORD style = WS_OVERLAPPEDWINDOW;
  int count = 0;
  wchar_t** arguments = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int i = 1; i < count; ++i) {
    const std::wstring argument = arguments[i];
    if (argument.starts_with(L"--title=")) title = argument.substr(8);
    if (argument.starts_with(L"--class=")) kind = argument.substr(8);
    if (argument == L"--fixed-size") style = WS_CAPTION | WS_SYSMENU;
    asks_on_close |= argument == L"--ask-on-close";
  }
  app::Register(kind.c_str(), OnWindow);
  app::Register(L"Canvas", OnCanvas);
  window = app::MainWindow(kind.c_str(), title, style, {400, 300});
  text = app::Child(window, L"Edit", L"", ES_MULTILINE | ES_AUTOVSCROLL, {0, 0, 400, 100});
  canvas = app::Child(window, L"Canvas", L"", 0, {0, 100, 400, 200});
  ShowWindow(window, SW_SHOW);
  for (MSG message = {}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
    Observe(message);
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
}
