// Finds a test program's baseline folder on this machine.
//
// A results folder is untrusted, so a path in it is never enough to choose where to write. A folder
// is accepted if a local build tree declares it (panecheck_discover_tests writes it to
// BUILD/panecheck-targets/PROGRAM.txt), or if it is in the user's current source tree and its path
// has a component named "baselines".
#ifndef PANECHECK_SRC_RESULTS_BASELINE_FOLDERS_H_
#define PANECHECK_SRC_RESULTS_BASELINE_FOLDERS_H_

#include "src/base/error.h"
#include "src/base/files.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

absl::StatusOr<Path> FindBaselineFolder(const ProgramInfo& program, const Path& results);

// The programs of a build tree whose baselines are in `folder` or in one of its subfolders.
std::vector<std::string> ProgramsDeclaring(const Path& folder, const Path& build_tree);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_BASELINE_FOLDERS_H_
