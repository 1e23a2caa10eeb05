// Reads results folders back: each attempt at each test, from any number of runs and shards.

#ifndef PANECHECK_RESULTS_RUNS_H_
#define PANECHECK_RESULTS_RUNS_H_

#include <nlohmann/json.hpp>

#include "src/base/json.h"

namespace panecheck::internal {

struct Attempt {
  Path run;
  Path folder;  // Empty for a test that left none.
  // Its result.json, completed from the journal. Its `verdict` may also be "crashed" or "running".
  Json result;
  std::shared_ptr<const Json> journal;  // The first line of that; null without one.

  bool is_test = false;  // In the journal, as a session among several of one test is not.
  // A later run in the same results folder has run the test again, or has shown that it is no more.
  bool superseded = false;

  const std::string& Text(std::string_view name) const { return StringOf(At(result, name)); }
  std::string name() const { return Text("suite") + "." + Text("test"); }
  // A session's own result may name its baseline folder in place of its program.
  const std::string& program() const {
    return journal == nullptr ? Text("program") : StringOf(At(*journal, "program"));
  }
  // Empty unless the name is that of a file in the test's own folder.
  Path File(const Json& name) const;
};

// How many tests the program of a journal has that are not disabled.
int64_t EnabledTests(const Json& journal);

struct Runs {
  std::vector<Attempt> attempts;      // By their start.
  std::vector<std::string> problems;  // A sentence for each file that could not be read.
};

// Each folder may be a results folder, a run, a test, or a download that holds some of those.
absl::StatusOr<Runs> ReadRuns(const std::vector<Path>& folders);

struct ResultFiles {
  std::vector<Path> results;
  std::vector<Path> journals;
};

// It is an error if there is none.
absl::StatusOr<ResultFiles> FindResultFiles(const Path& folder);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_RUNS_H_
