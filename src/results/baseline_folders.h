// Finds a test program's baseline folder on this machine.
//
// A results folder may come from anywhere, so what it says is never enough to write somewhere. A
// folder counts if a build tree here declares it (panecheck_discover_tests leaves a line in
// BUILD/panecheck-targets/PROGRAM.txt), or if it lies in the source tree that the user stands in
// and is plainly one for baselines.
#ifndef PANECHECK_SRC_RESULTS_BASELINE_FOLDERS_H_
#define PANECHECK_SRC_RESULTS_BASELINE_FOLDERS_H_

#include "src/base/error.h"
#include "src/base/files.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

absl::StatusOr<Path> FindBaselineFolder(const ProgramInfo& program, const Path& results);

// The programs of a build tree whose baselines are in this folder, or in one within it.
std::vector<std::string> ProgramsDeclaring(const Path& folder, const Path& build_tree);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_BASELINE_FOLDERS_H_
