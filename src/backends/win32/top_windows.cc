#include "src/backends/win32/top_windows.h"

// This needs windows.h first.
#include <dwmapi.h>

#include <algorithm>
#include <array>

#include "src/backends/win32/access.h"
#include "src/backends/win32/messages.h"
#include "src/backends/win32/pixels.h"
#include "src/base/rects.h"

namespace panecheck::internal::win32 {
namespace {

DWORD ExtendedStyle(HWND window) { return static_cast<DWORD>(GetWindowLongW(window, GWL_EXSTYLE)); }

// A window on another virtual desktop, or of a suspended app, counts as visible but is cloaked.
bool IsShown(HWND window) {
  if (IsWindowVisible(window) == 0 || WindowRect(window).empty()) return false;
  DWORD cloaked = 0;
  DwmGetWindowAttribute(window, DWMWA_CLOAKED, &cloaked, sizeof cloaked);
  const std::string name = ClassOf(window);
  return cloaked == 0 && name != "SysShadow" && name != "Progman" && name != "WorkerW" &&
         name != "Ghost";
}

constexpr const wchar_t* kAppContentClass = L"Windows.UI.Core.CoreWindow";

bool IsAppFrame(HWND window) { return ClassOf(window) == "ApplicationFrameWindow"; }

int ProgramIn(HWND window) {
  const HWND content = AppContentOf(window);
  return ProcessOf(content != nullptr ? content : window);
}

TopWindow Describe(HWND window) {
  return {ToHandle(window), IsPopup(window), ProgramIn(window), WindowRect(window)};
}

// Some toolkits give every window a hidden owner.
HWND ShownOwner(HWND window) {
  const HWND owner = GetWindow(window, GW_OWNER);
  return owner != nullptr && IsShown(owner) ? owner : nullptr;
}

WindowKind KindOf(HWND window, HWND owner) {
  if (owner != nullptr) return WindowKind::kDialog;
  if ((ExtendedStyle(window) & WS_EX_TOOLWINDOW) != 0) return WindowKind::kOther;
  // Many programs use a dialog as their main window. Such a dialog has a minimize button.
  const bool dialog = ClassOf(window) == "#32770" && !HasStyle(window, WS_MINIMIZEBOX);
  return dialog ? WindowKind::kDialog : WindowKind::kNormal;
}

std::string TitleOf(HWND window) {
  std::array<wchar_t, 1024> title = {};
  InternalGetWindowText(window, title.data(), static_cast<int>(title.size()));
  return Narrow(title.data());
}

// Only the process that sent the last input may choose the foreground window.
void BringForward(HWND window) {
  INPUT nothing = {};
  nothing.type = INPUT_MOUSE;
  SendInput(1, &nothing, sizeof nothing);
  SetWindowPos(window, HWND_TOP, 0, 0, 0, 0,
               SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS);
  SetForegroundWindow(IsWindowEnabled(window) != 0 ? window : GetLastActivePopup(window));
}

}  // namespace

std::vector<HWND> Stack() {
  std::vector<HWND> windows;
  const WNDENUMPROC add = [](HWND window, LPARAM data) -> BOOL {
    if (IsShown(window)) FromParameter<std::vector<HWND>>(data).push_back(window);
    return TRUE;
  };
  EnumWindows(add, AsParameter(windows));
  std::reverse(windows.begin(), windows.end());
  return windows;
}

HWND AppContentOf(HWND window) {
  if (!IsAppFrame(window)) return nullptr;
  if (const HWND inside = FindWindowExW(window, nullptr, kAppContentClass, nullptr)) return inside;
  // While the frame is minimized, its content is a top-level window of the same title.
  if (IsIconic(window) == 0) return nullptr;
  return FindWindowW(kAppContentClass, Widen(TitleOf(window)).c_str());
}

bool IsPopup(HWND window) {
  if (ClassOf(window) == "#32768" || HasStyle(window, WS_CHILD)) return true;
  if (HasStyle(window, WS_CAPTION)) return false;
  if ((ExtendedStyle(window) & (WS_EX_TOOLWINDOW | WS_EX_NOACTIVATE)) != 0) return true;
  // Windows Forms menus can be recognized only by their class style.
  return GetWindow(window, GW_OWNER) != nullptr && ClassOf(window) != "#32770" &&
         (GetClassLongPtrW(window, GCL_STYLE) & (CS_SAVEBITS | CS_DROPSHADOW)) != 0;
}

std::vector<HWND> PopupsOf(HWND window) {
  std::vector<HWND> popups;
  if (GetForegroundWindow() != window) return popups;
  for (const HWND other : Stack()) {
    if (IsPopup(other) && ProcessOf(other) == ProgramIn(window)) popups.push_back(other);
  }
  return popups;
}

Rect BoundsOf(HWND window) {
  Rect bounds = ClientRect(window);
  const UINT dpi = DpiAt(window);
  if (HasStyle(window, WS_VSCROLL)) bounds.width += GetSystemMetricsForDpi(SM_CXVSCROLL, dpi);
  if (HasStyle(window, WS_HSCROLL)) bounds.height += GetSystemMetricsForDpi(SM_CYHSCROLL, dpi);
  if (GetMenu(window) == nullptr) return bounds;
  RECT frame = {};
  AdjustWindowRectExForDpi(&frame, static_cast<DWORD>(GetWindowLongW(window, GWL_STYLE)), FALSE,
                           ExtendedStyle(window), dpi);
  const int bar = std::max<int>(bounds.y - (WindowRect(window).y - frame.top), 0);
  return {bounds.x, bounds.y - bar, bounds.width, bounds.height + bar};
}

std::vector<WindowState> TopWindows::Windows() {
  std::vector<WindowState> states;
  std::map<WindowHandle, WindowState> known;
  const HWND foreground = GetForegroundWindow();
  for (const HWND window : Stack()) {
    if (IsPopup(window) || ClassOf(window) == Narrow(kAppContentClass)) continue;
    WindowState state = known_[ToHandle(window)];
    // A frame is empty while its app starts, and for a moment whenever it is restored.
    const bool empty_frame = IsAppFrame(window) && AppContentOf(window) == nullptr;
    const int process = empty_frame ? state.process_id : ProgramIn(window);
    if (empty_frame && process == 0) continue;
    if (process != state.process_id) state.process_name = ProcessName(process);
    state.handle = ToHandle(window);
    state.process_id = process;
    state.title = TitleOf(window);
    state.class_name = ClassOf(window);
    const HWND owner = ShownOwner(window);
    state.owner = ToHandle(owner);
    state.kind = KindOf(window, owner);
    state.modal = owner != nullptr && IsWindowEnabled(owner) == 0;
    const Rect bounds = BoundsOf(window);
    state.minimized = IsIconic(window) != 0;
    if (!state.minimized) state.bounds = bounds;
    state.maximized = IsZoomed(window) != 0;
    state.visible = !state.minimized;
    state.focused = window == foreground && !state.minimized;
    if (IsWindowVisible(window) == 0) continue;  // The window closed while we were reading it.
    states.push_back(known[state.handle] = state);
  }
  known_ = std::move(known);
  return states;
}

std::vector<TopWindow> TopWindows::Popups() {
  std::vector<TopWindow> popups;
  for (const HWND window : Stack()) {
    if (IsPopup(window)) popups.push_back(Describe(window));
  }
  return popups;
}

// WindowFromPoint skips disabled windows, but it is the only way to find the Start menu and toasts.
TopWindow TopWindows::WindowAt(Point point) {
  const std::vector<HWND> stack = Stack();
  if (!IsWine()) {  // Under Wine, WindowFromPoint would wait for the program.
    const HWND hit = GetAncestor(WindowFromPoint({point.x, point.y}), GA_ROOT);
    if (hit != GetDesktopWindow() && IsShown(hit) &&
        std::count(stack.begin(), stack.end(), hit) == 0)
      return Describe(hit);
  }
  const auto top = std::find_if(stack.rbegin(), stack.rend(), [&](HWND window) {
    constexpr DWORD kLetsClicksThrough = WS_EX_TRANSPARENT | WS_EX_LAYERED;
    return IsIconic(window) == 0 && Encloses(WindowRect(window), point) &&
           (ExtendedStyle(window) & kLetsClicksThrough) != kLetsClicksThrough;
  });
  return top == stack.rend() ? TopWindow() : Describe(*top);
}

// Nothing here waits for the program, which may be hung.
absl::Status TopWindows::Request(HWND window, WindowCommand command) {
  PC_RETURN_IF_ERROR(RequireNotElevated(ProcessOf(window)));
  switch (command) {
    case WindowCommand::kActivate:
      PC_RETURN_IF_ERROR(RequireInteractiveDesktop());
      if (IsIconic(window) != 0) ShowWindowAsync(window, SW_RESTORE);
      BringForward(window);
      break;
    case WindowCommand::kMinimize:
      if (ShownOwner(window) == nullptr) ShowWindowAsync(window, SW_MINIMIZE);
      break;
    case WindowCommand::kMaximize:
      if (HasStyle(window, WS_MAXIMIZEBOX)) ShowWindowAsync(window, SW_MAXIMIZE);
      break;
    case WindowCommand::kUnmaximize:
      ShowWindowAsync(window, SW_RESTORE);
      break;
    case WindowCommand::kClose:
      PostMessageW(window, WM_SYSCOMMAND, SC_CLOSE, 0);
      break;
  }
  return absl::OkStatus();
}

// Tries up to three times, because the result can differ from the request. On a monitor with
// another DPI the frame changes and the program resizes itself. A narrower menu bar may wrap.
absl::Status TopWindows::RequestBounds(HWND window, const Rect& bounds) {
  PC_RETURN_IF_ERROR(RequireNotElevated(ProcessOf(window)));
  for (int round = 0; round < 3; ++round) {
    const Rect inner = BoundsOf(window);
    if (inner == bounds) break;
    const Rect outer = WindowRect(window);
    SetWindowPos(window, nullptr, bounds.x + outer.x - inner.x, bounds.y + outer.y - inner.y,
                 bounds.width + outer.width - inner.width,
                 bounds.height + outer.height - inner.height,
                 SWP_NOZORDER | SWP_NOACTIVATE | SWP_ASYNCWINDOWPOS);
    if (!AwaitIdle(window, Deadline(kMinimumTimeout)).ok()) break;  // The caller waits longer.
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal::win32
