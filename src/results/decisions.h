// What a person has said of a failed check in `panecheck review`: review.json in the test's folder.

#ifndef PANECHECK_RESULTS_DECISIONS_H_
#define PANECHECK_RESULTS_DECISIONS_H_

#include <string>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

// "accepted", "rejected" or nothing. A check goes by the name of its actual file.
absl::StatusOr<std::string> DecisionOn(const Path& actual);
absl::Status Decide(const Path& actual, const std::string& decision);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_DECISIONS_H_
