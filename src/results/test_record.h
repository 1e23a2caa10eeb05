// What one test leaves in the results folder: RESULTS/RUN/Suite.Test/result.json and its evidence.
#ifndef PANECHECK_SRC_RESULTS_TEST_RECORD_H_
#define PANECHECK_SRC_RESULTS_TEST_RECORD_H_

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

constexpr int kResultFormat = 1;
constexpr std::string_view kResultFile = "result.json";

// The test program, as far as `panecheck accept` needs to find its baselines on any machine.
struct ProgramInfo {
  std::string name;
  std::string baseline_folder;  // From the top of the source tree; empty if that is not known.
  std::string build_tree;
};

struct CheckRecord {
  std::string kind;  // "screen" or "tree".
  std::string name;
  std::string verdict;            // "passed", "failed" or "written".
  std::string baseline;           // What an update would write, from the baseline folder.
  std::string baseline_checksum;  // Of that file when the check failed; empty if it was missing.
  bool acceptable = false;        // Whether the actual file is fit to become the baseline.
  std::map<std::string, std::string>
      files;  // "baseline", "actual", "diff": from the test's folder.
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
  std::string steps;  // Of a session file's test, as JSON.
};

absl::StatusOr<TestResult> ReadTestResult(const Path& file);

// The name of a run's folder, such as 2026-12-25T10-30-00.
std::string RunNameFor(std::chrono::system_clock::time_point time);

// A test that made no check and had no failure leaves nothing.
class TestRecord {
 public:
  TestRecord(Path run_folder, ProgramInfo program, std::string suite, std::string test);

  // Writes a file into the test's folder, under another name if that one is taken.
  absl::StatusOr<Path> AddFile(const std::string& stem, std::string_view extension,
                               std::string_view content);

  // In place of Suite.Test.
  void NameFolder(std::string name) { folder_name_ = std::move(name); }
  // It is made if it is not there yet.
  absl::StatusOr<Path> Folder();

  // A failure is saved at once, in case the test goes on to crash.
  absl::Status AddCheck(CheckRecord check);
  void AddFailure(std::string message) { result_.failures.push_back(std::move(message)); }
  void SetSteps(std::string json) { result_.steps = std::move(json); }
  absl::Status Finish(std::string verdict);

 private:
  absl::Status MakeFolder();
  absl::Status Save();

  Path run_folder_;
  std::string folder_name_;
  Path folder_;
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  TestResult result_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_TEST_RECORD_H_
