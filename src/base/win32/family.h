
#ifndef PANECHECK_SRC_BASE_WIN32_FAMILY_H_
#define PANECHECK_SRC_BASE_WIN32_FAMILY_H_

#include <string>

namespace panecheck::internal::win32 {

// A test and all that it starts are one family, whose name is handed down in this variable.
constexpr const char* kFamilyVariable = "PANECHECK_FAMILY";

const std::string& OwnFamily();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_FAMILY_H_
