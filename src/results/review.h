// The state of each failed check, as the files show it now, and the user's decisions on it.

#ifndef PANECHECK_SRC_RESULTS_REVIEW_H_
#define PANECHECK_SRC_RESULTS_REVIEW_H_

#include <map>
#include <string>
#include <vector>

#include "src/results/stored_checks.h"

namespace panecheck::internal {

// Reads the results once, so make a new one for each request. A check is named by its actual file.
class Review {
 public:
  Review(const std::vector<Path>& results, const Path& baselines);

  // Returns "accepted" if the actual file is the baseline, "rejected", "open", or "outdated" if a
  // later result has replaced the check.
  std::string StateOf(const Path& actual) const;
  // The baseline's path within its baseline folder; empty if the check is outdated.
  std::string BaselineOf(const Path& actual) const;

  // Takes the check from the state `seen` to `wanted`. Refuses if it is in another state, because
  // the user then decided on old facts. Returns a line for the log if a baseline has changed.
  absl::StatusOr<std::string> Decide(const Path& actual, const std::string& seen,
                                     const std::string& wanted) const;

 private:
  std::map<Path, std::pair<StoredCheck, AcceptOptions>> checks_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_REVIEW_H_
