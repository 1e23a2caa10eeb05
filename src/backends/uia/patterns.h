// Reading and acting through control patterns. Each call asks the program, and belongs on a COM
// thread.

#ifndef PANECHECK_SRC_BACKENDS_UIA_PATTERNS_H_
#define PANECHECK_SRC_BACKENDS_UIA_PATTERNS_H_

#include <string>
#include <vector>

#include "src/backends/uia/node.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::uia {

// What a field holds, or the choice of a combo box. A password is not read.
std::string ReadContent(IUIAutomationElement& element, const Facts& facts);

// `lineage` is the element and then its ancestors. False if none of its patterns can do that.
bool Perform(const std::vector<Com<IUIAutomationElement>>& chain, const Request& request);

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_PATTERNS_H_
