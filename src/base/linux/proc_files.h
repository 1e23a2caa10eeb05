// Reads /proc without allocating, so that it is safe between fork and exec.
#ifndef PANECHECK_SRC_BASE_LINUX_PROC_FILES_H_
#define PANECHECK_SRC_BASE_LINUX_PROC_FILES_H_

#include <dirent.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace panecheck::internal {

// Calls `visit` for each entry of the open `folder` whose name is a number.
template <typename Visit>
void ForEachNumber(int folder, Visit visit) {
  alignas(dirent64) std::array<char, 8192> entries;
  while (true) {
    const auto size = syscall(SYS_getdents64, folder, entries.data(), entries.size());
    if (size <= 0) return;
    for (ptrdiff_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      const std::string_view name = entry->d_name;
      int number = -1;
      std::from_chars(name.data(), name.data() + name.size(), number);
      if (number >= 0) visit(number);
      at += entry->d_reclen;
    }
  }
}

// Opens /proc/PID/NAME for reading, or returns -1.
int OpenProcFile(int pid, std::string_view name);

// Returns as much of /proc/PID/NAME as fits into the buffer.
std::string_view ReadProcFile(int pid, std::string_view name, char* buffer, size_t size);
template <size_t kSize>
std::string_view ReadProcFile(int pid, std::string_view name, std::array<char, kSize>& buffer) {
  return ReadProcFile(pid, name, buffer.data(), kSize);
}

// The number at the start of `text`, or 0.
uint64_t ParseNumber(std::string_view text, int base);

// A number in /proc/PID/status, or 0.
uint64_t StatusField(int pid, std::string_view name, int base);

// Returns the parent's pid, or 0 if the process is gone. `state` receives its /proc state letter.
int ParentOf(int pid, char* state = nullptr);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LINUX_PROC_FILES_H_
