// Turns hints into text for the author of a C++ test.

#ifndef PANECHECK_MATCHERS_CORE_HINT_WORDING_H_
#define PANECHECK_MATCHERS_CORE_HINT_WORDING_H_

#include <string>
#include "src/base/error.h"

namespace panecheck::internal {

// Returns the text of a general hint, or of a hint about a run setting. A test program takes run
// settings as flags.
std::string FlagWording(const Hint& hint);

std::string CppWording(const Hint& hint);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_HINT_WORDING_H_
