// What one process has run, also if it dies: RUN/journal/PROCESS.jsonl, and its lines in
// RUN/summary.json.
//
// A journal only grows, by a line for each event, and is locked while its process lives. So a test
// that has begun and not ended is either running or has crashed.

#ifndef PANECHECK_RESULTS_JOURNAL_H_
#define PANECHECK_RESULTS_JOURNAL_H_

#include <string>
#include <vector>

#include "src/base/deadline.h"
#include "src/base/unique_fd.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

constexpr int kJournalFormat = 1;

// Stands for a test's name where something fails between tests.
constexpr const char* kBetweenTests = "(set-up or tear-down)";

// All the tests that a program has, whichever of them run.
struct TestList {
  int64_t count = 0;
  std::string checksum = {};               // Of their names.
  std::vector<std::string> disabled = {};  // Their baseline folders.
  int64_t due = 0;                         // How many this process is to run.
};

// A run that cannot keep one goes on without.
class Journal {
 public:
  Journal(Path run_folder, const ProgramInfo& program, const TestList& test_list);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { End(); }

  // Without this, the process has died.
  void End();
  void BeginSuite(const std::string& suite);
  void BeginTest(const std::string& suite, const std::string& test);
  void BeginAction(TestStep step);
  void EndTest(const std::string& verdict);
  // Brings summary.json up to date.
  void Summarise();

 private:
  void Append(const std::string& line);
  void SetSummaryLine(const std::string& verdict, int64_t duration_ms);

  Path run_folder_;
  ProgramInfo program_;
  UniqueFd file_;
  std::string test_;
  Clock::time_point test_start_;
  int actions_ = 0;

  std::vector<std::string> summary_lines_;
  bool summary_is_stale_ = false;
  int summaries_ = 0;
  Clock::time_point next_summary_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_JOURNAL_H_
