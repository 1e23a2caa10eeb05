// The processes below one of ours.

#ifndef PANECHECK_TESTS_SUPPORT_PROCESSES_H_
#define PANECHECK_TESTS_SUPPORT_PROCESSES_H_

#include <string>
#include <vector>

#include "src/base/linux/proc_files.h"
#include "src/base/process.h"

namespace panecheck::test {

inline std::vector<int> DescendantsOf(int ancestor) {
  std::vector<int> found;
  for (const internal::Path& entry : internal::ListFolder("/proc")) {
    const auto pid = static_cast<int>(std::strtol(entry.filename().c_str(), nullptr, 10));
    int parent = pid == 0 ? 0 : internal::ParentOf(pid);
    while (parent > 1 && parent != ancestor) parent = internal::ParentOf(parent);
    if (parent == ancestor) found.push_back(pid);
  }
  return found;
}

inline std::vector<int> DescendantsCalled(int ancestor, const std::string& name) {
  std::vector<int> found = DescendantsOf(ancestor);
  std::erase_if(found, [&](int pid) { return internal::ProcessName(pid) != name; });
  return found;
}

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_SUPPORT_PROCESSES_H_
