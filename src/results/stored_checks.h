// The checks in a results folder, and the baseline files that they belong to.

#ifndef PANECHECK_SRC_RESULTS_STORED_CHECKS_H_
#define PANECHECK_SRC_RESULTS_STORED_CHECKS_H_

#include <string>
#include <utility>
#include <vector>

#include "src/results/accept.h"
#include "src/results/runs.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

struct StoredCheck {
  Path folder;
  ProgramInfo program;
  std::string test;
  std::string started;
  CheckRecord check;

  // Empty if the check has no actual file.
  Path actual() const;
};

struct LatestChecks {
  std::vector<StoredCheck> checks;                       // One for each baseline of each program.
  std::vector<std::pair<Path, std::string>> unreadable;  // Result files, each with the reason.
};

LatestChecks FindLatestChecks(const ResultFiles& found, const Runs& runs);

// Makes the actual file the baseline, unless the baseline has changed since the run. Sets the
// `baseline` and the `outcome` of `file`.
absl::Status WriteBaseline(const StoredCheck& stored, const AcceptOptions& options,
                           AcceptedFile& file);

// Whether the baseline has the content of the actual file now.
bool IsBaseline(const StoredCheck& stored, const AcceptOptions& options);

// Gives the baseline the content that it had in the run, or deletes it if it did not exist then.
// Returns its path.
absl::StatusOr<Path> RestoreBaseline(const StoredCheck& stored, const AcceptOptions& options);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_STORED_CHECKS_H_
