#include "src/backends/win32/messages.h"

#include <array>

#include "src/backends/win32/access.h"
#include "src/backends/win32/pixels.h"
#include "src/base/process.h"
#include "src/base/rects.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::win32 {
namespace {

constexpr LRESULT kLongestText = 16 << 20;

// Returns the innermost window of the same thread at the centre of `window`. No child window hides
// that pixel. Sets `middle` to the pixel, in the result's client coordinates.
HWND LeafOf(HWND window, POINT& middle) {
  const Point center = ClientRect(window).center();
  const DWORD thread = GetWindowThreadProcessId(window, nullptr);
  while (true) {
    middle = {center.x, center.y};
    ScreenToClient(window, &middle);
    const HWND child = ChildWindowFromPointEx(window, middle, CWP_SKIPINVISIBLE);
    if (child == nullptr || child == window || GetWindowThreadProcessId(child, nullptr) != thread)
      return window;
    window = child;
  }
}

}  // namespace

int ProcessOf(HWND window) {
  DWORD process = 0;
  GetWindowThreadProcessId(window, &process);
  return static_cast<int>(process);
}

std::string ClassOf(HWND window) {
  std::array<wchar_t, 257> name = {};
  GetClassNameW(window, name.data(), static_cast<int>(name.size()));
  return Narrow(name.data());
}

LRESULT MessageSender::Send(HWND window, UINT message, WPARAM first, LPARAM second) {
  DWORD_PTR answer = 0;
  if (!status_.ok()) return 0;
  SetLastError(0);
  if (SendMessageTimeoutW(window, message, first, second, SMTO_BLOCK,
                          MillisLeft(deadline_.AtLeast(kMinimumTimeout)), &answer) != 0) {
    return static_cast<LRESULT>(answer);
  }
  const DWORD cause = GetLastError();
  if (IsWindow(window) == 0) return 0;
  if (cause == ERROR_ACCESS_DENIED) status_ = RequireNotElevated(ProcessOf(window));
  if (cause == ERROR_TIMEOUT) status_ = NotResponding(ProcessOf(window), deadline_);
  return 0;
}

std::string MessageSender::TextOf(HWND window) {
  const LRESULT length = std::clamp<LRESULT>(Send(window, WM_GETTEXTLENGTH), 0, kLongestText);
  if (length == 0) return "";
  std::wstring text(static_cast<size_t>(length) + 1, L'\0');
  Send(window, WM_GETTEXT, text.size(), AsParameter(text[0]));
  return ReplaceAll(Narrow(text.c_str()), "\r\n", "\n");
}

// A sent message is handled before queued input, so its reply does not prove that the thread is
// idle. WM_PAINT comes only when the queue is empty, so invalidate a pixel and wait for the paint.
absl::Status AwaitIdle(HWND window, const Deadline& deadline) {
  constexpr Millis kLongestPainting{500};  // Some windows never stop painting.
  MessageSender sender(deadline);
  sender.Send(window, WM_NULL);
  POINT at = {};
  const HWND leaf = LeafOf(window, at);
  const RECT pixel = {at.x, at.y, at.x + 1, at.y + 1};
  InvalidateRect(leaf, &pixel, FALSE);
  const Deadline wait_limit(kLongestPainting);
  for (int round = 0; sender.status().ok() && !wait_limit.expired(); ++round) {
    const bool due = IsWindowVisible(leaf) != 0 && IsIconic(window) == 0 &&
                     GetUpdateRect(leaf, nullptr, FALSE) != 0;
    // The update region is cleared when painting begins. This call returns when painting ends.
    sender.Send(window, WM_NULL);
    if (!due) break;
    Sleep(round < 4 ? 0 : 1);  // Polling without a pause would starve the window's thread.
  }
  return sender.status();
}

}  // namespace panecheck::internal::win32
