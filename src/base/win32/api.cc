#include "src/base/win32/api.h"

#include <algorithm>
#include <array>

std::wstring panecheck::Utf8Path::FromUtf8(std::string_view text) {
  return internal::win32::Widen(text);
}
std::string panecheck::Utf8Path::ToUtf8(std::wstring_view text) {
  return internal::win32::Narrow(text);
}

namespace panecheck::internal {
namespace win32 {

std::wstring Widen(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const int written = MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                          wide.data(), static_cast<int>(wide.size()));
  wide.resize(static_cast<size_t>(written));
  return wide;
}

std::string Narrow(std::wstring_view utf16) {
  std::string utf8(utf16.size() * 3, '\0');
  utf8.resize(static_cast<size_t>(
      WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), utf8.data(),
                          static_cast<int>(utf8.size()), nullptr, nullptr)));
  return utf8;
}

std::wstring LongPath(const Path& path) {
  // A folder's path must leave room for an 8.3 file name.
  constexpr size_t kLongestPlain = MAX_PATH - 13;
  std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  if (full.empty()) return path.native();
  full.resize(
      GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  if (full.size() <= kLongestPlain || full.compare(0, 4, LR"(\\?\)") == 0) return full;
  return full[1] == L'\\' ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string DescribeError(DWORD code) {
  std::array<wchar_t, 512> text = {};
  const DWORD size =
      FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                     text.data(), static_cast<DWORD>(text.size()), nullptr);
  std::string words = Trimmed(Narrow({text.data(), size}));
  if (EndsWith(words, ".")) words.pop_back();
  return words.empty() ? Cat("error 0x", std::hex, code) : words;
}

bool IsWine() {
  static const bool kIsWine = Lookup<void()>(L"ntdll.dll", "wine_get_version") != nullptr;
  return kIsWine;
}

}  // namespace win32

absl::Status SystemError(ErrorCode code, std::string_view what) {
  const DWORD cause = GetLastError();
  return Error(code, Cat(what, ": ", win32::DescribeError(cause), "."));
}

// Preserves GetLastError(), so that clean-up after a failure does not overwrite the cause.
void UniqueFd::Reset(int fd) {
  const DWORD cause = GetLastError();
  if (valid()) CloseHandle(win32::HandleOf(fd_));
  SetLastError(cause);
  fd_ = fd;
}

bool WaitUntilReadable(const std::vector<int>& fds, const Deadline& deadline) {
  std::vector<HANDLE> handles;
  for (const int fd : fds) {
    if (fd >= 0 && handles.size() < MAXIMUM_WAIT_OBJECTS) handles.push_back(win32::HandleOf(fd));
  }
  if (handles.empty()) {
    Sleep(win32::MillisLeft(deadline));
    return false;
  }
  return WaitForMultipleObjects(static_cast<DWORD>(handles.size()), handles.data(), FALSE,
                                win32::MillisLeft(deadline)) < handles.size();
}

}  // namespace panecheck::internal
