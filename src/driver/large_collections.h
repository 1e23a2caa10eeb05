// A tree is first read with only a sample of each large list or table. This decides which of them a
// search needs in full.
#ifndef PANECHECK_SRC_DRIVER_LARGE_COLLECTIONS_H_
#define PANECHECK_SRC_DRIVER_LARGE_COLLECTIONS_H_

#include "src/driver/search.h"

namespace panecheck::internal {

// Returns the keys of the collections whose unread items may change the result `found`.
absl::StatusOr<std::vector<std::string>> SamplesThatMatter(const BoundSelector& what,
                                                           const Found& found, Scope scope,
                                                           const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_LARGE_COLLECTIONS_H_
