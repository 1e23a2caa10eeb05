// What the Win32 programs of the tests share.

#ifndef PANECHECK_TESTS_APPS_WIN32_H_
#define PANECHECK_TESTS_APPS_WIN32_H_

#include <windows.h>
// This needs windows.h first.
#include <commctrl.h>

#include <string>

namespace app {

inline std::string Utf8(const std::wstring& wide) {
  std::string text(wide.size() * 3, '\0');
  text.resize(static_cast<size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                          static_cast<int>(text.size()), nullptr, nullptr)));
  return text;
}

inline std::wstring TextOf(HWND window) {
  std::wstring text(static_cast<size_t>(GetWindowTextLengthW(window)) + 1, L'\0');
  text.resize(
      static_cast<size_t>(GetWindowTextW(window, text.data(), static_cast<int>(text.size()))));
  return text;
}

template <typename T>
LPARAM Pointer(const T* object) {
  return reinterpret_cast<LPARAM>(object);
}

inline void Register(const wchar_t* name, WNDPROC procedure) {
  WNDCLASSW kind = {};
  kind.style = CS_DBLCLKS;
  kind.lpfnWndProc = procedure;
  kind.hCursor = LoadCursorW(nullptr, IDC_ARROW);  // NOLINT(performance-no-int-to-ptr)
  kind.hbrBackground = GetSysColorBrush(COLOR_BTNFACE);
  kind.lpszClassName = name;
  RegisterClassW(&kind);
}

// Not shown yet. The size is that of its client area.
inline HWND MainWindow(const wchar_t* kind, const std::wstring& title, DWORD style, SIZE size,
                       HMENU menu = nullptr) {
  SetProcessDPIAware();
  RECT box = {0, 0, size.cx, size.cy};
  AdjustWindowRect(&box, style, menu != nullptr ? TRUE : FALSE);
  return CreateWindowExW(0, kind, title.c_str(), style | WS_CLIPCHILDREN, 200, 150,
                         box.right - box.left, box.bottom - box.top, nullptr, menu, nullptr,
                         nullptr);
}

// `box` is left, top, width and height.
inline HWND Child(HWND parent, const wchar_t* kind, const std::wstring& text, DWORD style,
                  RECT box) {
  const HWND child =
      CreateWindowExW(0, kind, text.c_str(), WS_CHILD | WS_VISIBLE | style, box.left, box.top,
                      box.right, box.bottom, parent, nullptr, nullptr, nullptr);
  SendMessageW(child, WM_SETFONT, reinterpret_cast<WPARAM>(GetStockObject(DEFAULT_GUI_FONT)), 0);
  return child;
}

}  // namespace app

#endif  // PANECHECK_TESTS_APPS_WIN32_H_
