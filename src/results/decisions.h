// The user's decisions on failed checks in `panecheck review`, kept in each test's review.json.

#ifndef PANECHECK_SRC_RESULTS_DECISIONS_H_
#define PANECHECK_SRC_RESULTS_DECISIONS_H_

#include <string>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

// Returns "accepted", "rejected" or "". A check is identified by the name of its actual file.
absl::StatusOr<std::string> DecisionOn(const Path& actual);
absl::Status Decide(const Path& actual, const std::string& decision);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_DECISIONS_H_
