// The data of the report's page, from the results of tests.

#ifndef PANECHECK_RESULTS_REPORT_TEST_REPORT_H_
#define PANECHECK_RESULTS_REPORT_TEST_REPORT_H_

#include "src/results/report/page.h"
#include "src/results/runs.h"

namespace panecheck::internal {

// One test in all the runs. Of each results folder, only the latest run that has it counts.
struct TestOutcome {
  std::string status;  // A verdict; or "flaky" if it has both passed and failed in those.
  const Attempt* shown = nullptr;  // The last one that failed, or else the last.
  std::vector<const Attempt*> attempts;
};

// By name. They point into `runs`.
std::vector<TestOutcome> OutcomesOf(const Runs& runs);

// It has an item for each outcome, in their order. A check's `id` is the address of its actual file
// by `identify`, if that is given.
Json TestReport(const Runs& runs, const std::vector<TestOutcome>& outcomes,
                const Addresser& address, const Addresser& identify = nullptr);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_REPORT_TEST_REPORT_H_
