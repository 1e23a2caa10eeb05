// Words hints for the author of a C++ test.

#ifndef PANECHECK_MATCHERS_CORE_HINT_WORDING_H_
#define PANECHECK_MATCHERS_CORE_HINT_WORDING_H_

#include <string>
#include "src/base/error.h"

namespace panecheck::internal {

// Words the general hints, and those about a setting of the run, which a test program takes as a
// flag.
std::string FlagWording(const Hint& hint);

std::string CppWording(const Hint& hint);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_HINT_WORDING_H_
