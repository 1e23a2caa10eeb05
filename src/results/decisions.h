// The checks that the user has rejected in `panecheck review`, kept in each test's review.json.

#ifndef PANECHECK_SRC_RESULTS_DECISIONS_H_
#define PANECHECK_SRC_RESULTS_DECISIONS_H_

#include <string>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

// A check is identified by the name of its actual file. Whether a check is accepted is not stored
// here, because the baseline file shows that.
absl::StatusOr<bool> IsRejected(const Path& actual);
absl::Status SetRejected(const Path& actual, bool rejected);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_DECISIONS_H_
