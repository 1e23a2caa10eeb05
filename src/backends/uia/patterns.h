// Reads and operates elements through control patterns. Every function calls into the program, so
// it must run on a COM thread.

#ifndef PANECHECK_SRC_BACKENDS_UIA_PATTERNS_H_
#define PANECHECK_SRC_BACKENDS_UIA_PATTERNS_H_

#include <string>
#include <vector>

#include "src/backends/uia/node.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::uia {

// Returns a field's text or a combo box's selected item. A password is not read.
std::string ReadContent(IUIAutomationElement& element, const Properties& facts);

// `chain` is the element, then its ancestors. Returns false if no pattern supports the request.
bool Perform(const std::vector<Com<IUIAutomationElement>>& chain, const Request& request);

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_PATTERNS_H_
