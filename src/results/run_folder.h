// The folder of one run within the results folder, and the removal of old ones.

#ifndef PANECHECK_RESULTS_RUN_FOLDER_H_
#define PANECHECK_RESULTS_RUN_FOLDER_H_

#include <optional>
#include <string>

#include "src/base/files.h"

namespace panecheck::internal {

constexpr std::string_view kJournalFolder = "journal";

struct RunIdentity {
  std::string name;  // Empty for the present time.
  // Processes with the same name and id are one run. Another id gets a folder of its own.
  std::string id;
};

// That of PANECHECK_RUN and PANECHECK_RUN_ID, which panecheck_discover_tests sets for each ctest
// call. Without them, this process is a run by itself.
RunIdentity RunOfThisProcess();

// The process that makes the folder also removes all but the latest `keep` runs; 0 keeps all. By
// default it keeps 20, and any from the last hour. If the folder cannot be made, writing to it
// will say so.
Path ClaimRunFolder(const Path& results, const RunIdentity& run, std::optional<int> keep);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_RUN_FOLDER_H_
