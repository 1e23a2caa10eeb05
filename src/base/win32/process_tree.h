
#ifndef PANECHECK_SRC_BASE_WIN32_PROCESS_TREE_H_
#define PANECHECK_SRC_BASE_WIN32_PROCESS_TREE_H_

#include <string>

namespace panecheck::internal::win32 {

// A process tree is a test process and all its descendants. They inherit its id through this
// variable.
constexpr const char* kProcessTreeVariable = "PANECHECK_PROCESS_TREE";

const std::string& ProcessTreeId();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_PROCESS_TREE_H_
