// Turns the actual files of failed checks into baselines, without a rerun.
#ifndef PANECHECK_SRC_RESULTS_ACCEPT_H_
#define PANECHECK_SRC_RESULTS_ACCEPT_H_

#include <string>
#include <vector>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

struct AcceptOptions {
  Path results;    // A results folder, or the folder of one run or of one test.
  Path baselines;  // The baseline folder to write into; empty to find each program's own.
  bool dry_run = false;
  // If not empty, selects checks whose "Suite.Test/name" contains a filter. "*" matches any text.
  std::vector<std::string> filters = {};
};

struct AcceptedFile {
  enum class Outcome { kAccepted, kUnchanged, kRefused, kRejected };

  Outcome outcome = Outcome::kRefused;
  std::string test;  // "Suite.Test", or the result file if that could not be read.
  Path baseline;
  std::string reason;  // For kRefused and kRejected.
};

// Only the latest result of each test counts, so a failure that has since passed is left alone.
absl::StatusOr<std::vector<AcceptedFile>> Accept(const AcceptOptions& options);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_ACCEPT_H_
