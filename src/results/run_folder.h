// The folder of one run within the results folder, and the removal of old ones.

#ifndef PANECHECK_SRC_RESULTS_RUN_FOLDER_H_
#define PANECHECK_SRC_RESULTS_RUN_FOLDER_H_

#include <optional>
#include <string>

#include "src/base/files.h"

namespace panecheck::internal {

constexpr std::string_view kJournalFolder = "journal";

struct RunIdentity {
  std::string name;  // If empty, the current time is used.
  // Processes with the same name and id are one run. Another id gets a folder of its own.
  std::string id;
};

// Reads the identity from PANECHECK_RUN and PANECHECK_RUN_ID, which panecheck_discover_tests sets
// for each ctest call. Without them, this process is a separate run.
RunIdentity RunOfThisProcess();

// The process that creates the folder also removes all but the latest `keep` runs; 0 keeps all. The
// default keeps 20 runs, and all runs from the last hour. If the folder cannot be created, later
// writes to it report the error.
Path ClaimRunFolder(const Path& results, const RunIdentity& run, std::optional<int> keep);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_RUN_FOLDER_H_
