// Finds the items of a virtualized list that have no element yet.

#ifndef PANECHECK_SRC_DRIVER_VIRTUAL_LISTS_H_
#define PANECHECK_SRC_DRIVER_VIRTUAL_LISTS_H_

#include <functional>

#include "src/driver/search.h"

namespace panecheck::internal {

// `missed` is the empty result of a search for `what`, and `look` repeats that search. Returns the
// first result that has an element, or else an empty result. A list stays scrolled only if it
// contains the element. `waited` is how long the caller had waited when it started that search.
absl::StatusOr<Found> SearchVirtualLists(const BoundSelector& what, Found missed, Millis waited,
                                         const std::function<absl::StatusOr<Found>()>& look,
                                         const Deadline& deadline);

// Returns the names of a table's cells, row by row. Scrolls through a table that has cells only
// near its view, and then scrolls back.
absl::StatusOr<std::vector<std::vector<std::string>>> ReadAllCells(Surface& surface, Found& found,
                                                                   const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_VIRTUAL_LISTS_H_
