// The errors for a search that did not find exactly one element.
#ifndef PANECHECK_SRC_DRIVER_EXPLAIN_H_
#define PANECHECK_SRC_DRIVER_EXPLAIN_H_

#include "src/driver/search.h"

namespace panecheck::internal {

// The error shows the query, the closest candidates, and the part of the tree that was searched.
absl::Status ExplainNone(const BoundSelector& what, const Found& found, const Deadline& deadline);

absl::Status ExplainSeveral(const BoundSelector& what, const Found& found,
                            const Deadline& deadline);

// Returns a line for each of the first few elements, with its state and its location.
std::string ListElements(Surface& surface, const Elements& elements, const Deadline& deadline,
                         size_t first_number = 0);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_EXPLAIN_H_
