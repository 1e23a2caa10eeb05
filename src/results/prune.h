// Finds the baselines and recordings that no test uses.

#ifndef PANECHECK_SRC_RESULTS_PRUNE_H_
#define PANECHECK_SRC_RESULTS_PRUNE_H_

#include "src/results/runs.h"

namespace panecheck::internal {

struct Unused {
  std::vector<Path> files;
  std::vector<std::string> notes;  // Which files were kept, and why.
};

// Fails unless the runs together cover every test of each of their programs. `baselines` is the
// baseline folder of all those programs. If it is empty, each program's own folder is looked up.
absl::StatusOr<Unused> FindUnused(const Runs& runs, const Path& baselines);

// Removes the files, and any test and suite folders that become empty.
absl::Status RemoveUnused(const Unused& unused);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_PRUNE_H_
