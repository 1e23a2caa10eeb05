// Adapts our UTF-8 strings and paths to the wide strings and long paths of the Win32 API.

#ifndef PANECHECK_SRC_BASE_WIN32_API_H_
#define PANECHECK_SRC_BASE_WIN32_API_H_

#include <windows.h>

#include <string>
#include <string_view>

#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal::win32 {

// Invalid sequences become U+FFFD.
std::wstring Widen(std::string_view utf8);
std::string Narrow(std::wstring_view utf16);

// Absolute, and with the prefix \\?\ if it comes near the limit of 260 characters.
std::wstring LongPath(const Path& path);

// The message for a GetLastError code or an HRESULT, without a final period.
std::string DescribeError(DWORD code);

// Takes ownership of `handle`. Both failure values, null and INVALID_HANDLE_VALUE, become -1.
inline UniqueFd Own(HANDLE handle) {
  return UniqueFd(handle == nullptr ? -1 : static_cast<int>(HandleToLong(handle)));
}
// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline HANDLE HandleOf(int fd) { return LongToHandle(fd); }
inline HANDLE HandleOf(const UniqueFd& fd) { return HandleOf(fd.get()); }

inline DWORD MillisLeft(const Deadline& deadline) {
  return static_cast<DWORD>(deadline.remaining().count());
}

bool IsWine();

// For callbacks and messages, which carry a pointer as a number.
template <typename T>
LPARAM AsParameter(T& object) {
  return reinterpret_cast<LPARAM>(&object);
}
template <typename T>
T& FromParameter(LPARAM parameter) {
  return *reinterpret_cast<T*>(parameter);  // NOLINT(performance-no-int-to-ptr)
}

// Loads a function that some Windows versions lack. Returns null if it is missing.
template <typename Function>
Function* Lookup(const wchar_t* library, const char* name) {
  const HMODULE module = LoadLibraryExW(library, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (module == nullptr) return nullptr;
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(module, name)));
}

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_API_H_
