// The ways to give a slider or a spinner a number.
#ifndef PANECHECK_SRC_DRIVER_NUMBER_ENTRY_H_
#define PANECHECK_SRC_DRIVER_NUMBER_ENTRY_H_

#include "src/driver/search.h"

namespace panecheck::internal {

// Uses the way that `element`, which `what` has found, asks for. It does not check the result.
absl::Status EnterNumber(const BoundSelector& what, Element& element, double value,
                         const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_NUMBER_ENTRY_H_
