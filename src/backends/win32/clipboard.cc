#include "src/backends/win32/clipboard.h"

#include <cstring>
#include <cwchar>
#include <functional>

#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {
namespace {

// Retries, because only one window can have the clipboard open and other programs open it after
// every change. The clipboard accepts data only if we open it with a window of our own.
absl::Status WithClipboard(const Deadline& deadline, const std::function<bool()>& work) {
  const HWND owner = CreateWindowExW(0, L"Static", nullptr, 0, 0, 0, 0, 0,
                                     HWND_MESSAGE,  // NOLINT(performance-no-int-to-ptr)
                                     nullptr, nullptr, nullptr);
  bool open = false;
  while (!(open = OpenClipboard(owner) != 0) && !deadline.expired()) Sleep(5);
  absl::Status status;
  if (!open) {
    status = Error(ErrorCode::kTimeout,
                   Cat("Another program keeps the clipboard open (", deadline.Waited(), ")."));
  } else {
    if (!work()) status = SystemError(ErrorCode::kInternal, "Cannot use the clipboard");
    CloseClipboard();
  }
  DestroyWindow(owner);
  return status;
}

}  // namespace

absl::Status WriteClipboard(const std::string& text) {
  const std::wstring wide = Widen(ReplaceAll(ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n"));
  const size_t size = (wide.size() + 1) * sizeof(wchar_t);
  return WithClipboard(Deadline(kMinimumTimeout), [&] {
    const HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, size);
    if (memory == nullptr) return false;
    std::memcpy(GlobalLock(memory), wide.c_str(), size);
    GlobalUnlock(memory);
    if (EmptyClipboard() != 0 && SetClipboardData(CF_UNICODETEXT, memory) != nullptr) return true;
    GlobalFree(memory);
    return false;
  });
}

absl::StatusOr<std::string> ReadClipboard(const Deadline& deadline) {
  std::string text;
  PC_RETURN_IF_ERROR(WithClipboard(deadline.AtLeast(kMinimumTimeout), [&] {
    if (IsClipboardFormatAvailable(CF_UNICODETEXT) == 0) return true;
    const HANDLE memory = GetClipboardData(CF_UNICODETEXT);
    const auto* wide =
        static_cast<const wchar_t*>(memory == nullptr ? nullptr : GlobalLock(memory));
    if (wide == nullptr) return false;
    text = Narrow({wide, wcsnlen(wide, GlobalSize(memory) / sizeof(wchar_t))});
    GlobalUnlock(memory);
    return true;
  }));
  return ReplaceAll(std::move(text), "\r\n", "\n");
}

}  // namespace panecheck::internal::win32
