// Tabs and windows that a page opens.
#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_POPUPS_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_POPUPS_H_

#include "src/backends/chromium/tab.h"

namespace panecheck::internal {

// Waits for one that this function has not returned yet, and until its document has been parsed.
absl::StatusOr<std::shared_ptr<Tab>> AwaitPopup(Tab& opener, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_POPUPS_H_
