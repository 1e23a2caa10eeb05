// What the report needs to know of a difference between two pictures.

#ifndef PANECHECK_RESULTS_CHANGE_DETAILS_H_
#define PANECHECK_RESULTS_CHANGE_DETAILS_H_

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/image/describe.h"

namespace panecheck::internal {

// `regions` (those that count, and with the `element` of the largest), `diff_pixels`,
// `diff_percentage`, both sizes, and `change`, which is the same for the same change wherever it
// lies.
Json ChangeDetails(const Image& baseline, const Image& actual, const Comparison& comparison,
                   const RegionNamer& namer = nullptr);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_CHANGE_DETAILS_H_
