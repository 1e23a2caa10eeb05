// Reads results folders back: each attempt at each test, from any number of runs and shards.

#ifndef PANECHECK_SRC_RESULTS_RUNS_H_
#define PANECHECK_SRC_RESULTS_RUNS_H_

#include <nlohmann/json.hpp>

#include "src/base/json.h"

namespace panecheck::internal {

struct Attempt {
  Path run;
  Path folder;  // Empty if the test has no folder.
  // Its result.json, completed from the journal. Its `verdict` may also be "crashed" or "running".
  Json result;
  std::shared_ptr<const Json> journal;  // The journal's first line; null without a journal.

  bool is_test = false;  // Has its own journal entry, unlike one of a test's several sessions.
  // A later run in the same results folder reran the test, or showed that the test was removed.
  bool superseded = false;

  const std::string& Text(std::string_view name) const { return StringOf(At(result, name)); }
  std::string name() const { return Text("suite") + "." + Text("test"); }
  // A session's own result may name its baseline folder in place of its program.
  const std::string& program() const {
    return journal == nullptr ? Text("program") : StringOf(At(*journal, "program"));
  }
  // The path of the file `name` in the test's folder. Empty if it is not a regular file there.
  Path File(const Json& name) const;
};

// The number of enabled tests in the journal's program.
int64_t EnabledTests(const Json& journal);

struct Runs {
  std::vector<Attempt> attempts;      // Sorted by start time.
  std::vector<std::string> problems;  // A sentence for each file that could not be read.
};

// Each folder may be a results folder, a run, a test, or a download that holds some of those.
absl::StatusOr<Runs> ReadRuns(const std::vector<Path>& folders);

struct ResultFiles {
  std::vector<Path> results;
  std::vector<Path> journals;
};

// Returns an error if `folder` contains no result files and no journals.
absl::StatusOr<ResultFiles> FindResultFiles(const Path& folder);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_RUNS_H_
