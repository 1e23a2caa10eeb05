// Finds the baselines and recordings that no test uses.

#ifndef PANECHECK_RESULTS_PRUNE_H_
#define PANECHECK_RESULTS_PRUNE_H_

#include "src/results/runs.h"

namespace panecheck::internal {

struct Unused {
  std::vector<Path> files;
  std::vector<std::string> notes;  // On what was left alone, and why.
};

// It is an error unless the runs, taken together, have every test of each of their programs.
// `baselines` is the folder of all those programs; if it is empty, each one's own is found.
absl::StatusOr<Unused> FindUnused(const Runs& runs, const Path& baselines);

// Also the folders that this empties, up to those of suites.
absl::Status RemoveUnused(const Unused& unused);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_PRUNE_H_
