// What one test leaves in the results folder: RESULTS/RUN/Suite.Test/result.json and its evidence.
#ifndef PANECHECK_SRC_RESULTS_TEST_RECORD_H_
#define PANECHECK_SRC_RESULTS_TEST_RECORD_H_

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include <optional>
#include "panecheck/pass_rate.h"
#include "src/base/error.h"
#include "src/base/files.h"
#include "src/results/agent_step.h"
#include "src/results/step.h"

namespace panecheck::internal {

constexpr int kResultFormat = 1;
constexpr std::string_view kResultFile = "result.json";

// What `panecheck accept` needs to know about a test program to find its baselines on any machine.
struct ProgramInfo {
  std::string name;
  std::string baseline_folder;  // Relative to the source tree's root; empty if unknown.
  std::string build_tree;
  std::string variant = {};
  std::string process = {};  // The name of the process's journal file.
  // The absolute path of a baseline folder that a flag or a session file chose. Otherwise empty.
  std::string given_baselines = {};
};

struct CheckRecord {
  std::string kind;  // "screen" or "tree".
  std::string name;
  std::string verdict;            // "passed", "failed" or "written".
  std::string baseline;           // An update's target, relative to the baseline folder.
  std::string baseline_checksum;  // Of that file when the check failed; empty if it was missing.
  bool acceptable = false;        // Whether the actual file is fit to become the baseline.
  // The "baseline", "actual" and "diff" files, by their names in the test's folder.
  std::map<std::string, std::string> files;
  Json details = Json::object();  // Of a failed check, for the report.
};

struct TestResult {
  ProgramInfo program;
  std::string suite;
  std::string test;
  std::string started;              // ISO 8601 in UTC, to the microsecond, so it sorts as text.
  std::string verdict = "running";  // Then "passed", "failed" or "skipped".
  int64_t duration_ms = 0;
  std::vector<CheckRecord> checks;
  std::vector<std::string> failures;

  // ReadTestResult does not read the members below.
  std::vector<std::string> used;      // Baselines and recordings, without variants.
  std::vector<std::string> evidence;  // The files that show the state at the first failure.
  std::vector<TestStep> actions;
  std::vector<std::string> notices;  // Such as drift from a recording.
  std::vector<AgentStep> agent_steps;
  std::string agent;
  std::string task;  // The same for every agent that runs this task.
  std::string session_name;
  // These are only for the reporters, and are not saved.
  Path folder;
  Path session_file;
  std::optional<PassRate> repeats;

  std::string name() const { return suite + "." + test; }
};

// Reads a result.json, and checks its format and the types of its members.
absl::StatusOr<Json> ReadResultJson(const Path& file);
absl::StatusOr<TestResult> ReadTestResult(const Path& file);

// The name of a run's folder, such as 2026-12-25T10-30-00.
std::string RunNameFor(std::chrono::system_clock::time_point time);

// Formats `time` like TestResult::started.
std::string Timestamp(std::chrono::system_clock::time_point time);

// Writes a test's result. Writes nothing if the test used no baseline or agent and did not fail.
class TestRecord {
 public:
  TestRecord(Path run_folder, ProgramInfo program, std::string suite, std::string test);

  // Writes a file into the test's folder, under another name if that one is taken.
  absl::StatusOr<Path> AddFile(const std::string& stem, std::string_view extension,
                               std::string_view content);

  // Sets the name of the test's folder, which by default is Suite.Test.
  void NameFolder(std::string name) { folder_name_ = std::move(name); }
  // Returns the test's folder, and creates it if needed.
  absl::StatusOr<Path> Folder();

  // A failure is saved at once, in case the test goes on to crash.
  absl::Status AddCheck(CheckRecord check);
  void AddFailure(std::string message);
  // Only the first few hundred are kept.
  void AddNotice(const std::string& notice);

  TestResult& result() { return result_; }
  absl::Status Finish(std::string verdict);

 private:
  absl::Status MakeFolder();
  absl::Status Save();

  Path run_folder_;
  std::string folder_name_;

  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  TestResult result_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_TEST_RECORD_H_
