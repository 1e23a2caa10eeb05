// The states that only some elements have. Asking another element about one is an error, because
// "not checked" would always hold for a label.
#ifndef PANECHECK_SRC_DRIVER_OPTIONAL_STATES_H_
#define PANECHECK_SRC_DRIVER_OPTIONAL_STATES_H_

#include "src/base/error.h"
#include "src/driver/tree.h"

namespace panecheck::internal {

enum class OptionalState { kChecked, kSelected, kExpanded, kValue, kEnabled };

// It is true where a toolkit does not tell. The element's flags and content must have been read.
bool CanHave(const Element& element, OptionalState state);

// The error is transient, because a locator may find another element later.
absl::Status RequireState(const Element& element, OptionalState state);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_OPTIONAL_STATES_H_
