#include "src/base/linux/proc_files.h"

#include <fcntl.h>

#include <algorithm>

namespace panecheck::internal {

int OpenProcFile(int pid, std::string_view name) {
  constexpr size_t kLongestName = 16;
  std::array<char, 48> path = {"/proc/"};
  char* end = std::to_chars(path.data() + 6, path.data() + 24, pid).ptr;
  *end = '/';
  name.copy(end + 1, kLongestName);
  return open(path.data(), O_RDONLY | O_CLOEXEC);
}

std::string_view ReadProcFile(int pid, std::string_view name, char* buffer, size_t size) {
  const int file = OpenProcFile(pid, name);
  if (file < 0) return {};
  size_t filled = 0;
  for (ssize_t count = 0;
       filled < size && (count = read(file, buffer + filled, size - filled)) > 0;)
    filled += static_cast<size_t>(count);
  close(file);
  return {buffer, filled};
}

uint64_t ParseNumber(std::string_view text, int base) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

uint64_t StatusField(int pid, std::string_view name, int base) {
  std::array<char, 8192> buffer = {};
  for (std::string_view rest = ReadProcFile(pid, "status", buffer); !rest.empty();) {
    if (rest.substr(0, rest.find(':')) == name)
      return ParseNumber(rest.substr(name.size() + 1), base);
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  }
  return 0;
}

int ParentOf(int pid, char* state) {
  std::array<char, 128> buffer = {};
  // "pid (name) state parent ...", where the name may itself hold brackets.
  const std::string_view line = ReadProcFile(pid, "stat", buffer);
  const size_t bracket = line.rfind(')');
  if (bracket == std::string_view::npos || bracket + 4 >= line.size()) return 0;
  if (state != nullptr) *state = line[bracket + 2];
  return static_cast<int>(ParseNumber(line.substr(bracket + 4), 10));
}

}  // namespace panecheck::internal
