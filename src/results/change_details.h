// The details of an image difference that the report shows.

#ifndef PANECHECK_SRC_RESULTS_CHANGE_DETAILS_H_
#define PANECHECK_SRC_RESULTS_CHANGE_DETAILS_H_

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/image/describe.h"

namespace panecheck::internal {

// Returns `regions` (without noise; the largest also have an `element`), `diff_pixels`,
// `diff_percentage`, both sizes, and `change`, a checksum that identifies the change regardless of
// its position.
Json ChangeDetails(const Image& baseline, const Image& actual, const Comparison& comparison,
                   const RegionNamer& namer = nullptr);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_CHANGE_DETAILS_H_
