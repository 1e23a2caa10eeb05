// The data of the report's page, from the results of tests.

#ifndef PANECHECK_SRC_RESULTS_REPORT_TEST_REPORT_H_
#define PANECHECK_SRC_RESULTS_REPORT_TEST_REPORT_H_

#include "src/results/report/page.h"
#include "src/results/runs.h"

namespace panecheck::internal {

// The outcome of one test over all runs. In each results folder, only its latest run counts.
struct TestOutcome {
  std::string status;              // A verdict, or "flaky" if the attempts both passed and failed.
  const Attempt* shown = nullptr;  // The last failed attempt, or else the last attempt.
  std::vector<const Attempt*> attempts;
};

// Sorted by test name. The outcomes point into `runs`.
std::vector<TestOutcome> OutcomesOf(const Runs& runs);

// Gives the members that a review adds to the check with this actual file.
using CheckDescriber = std::function<Json(const Path& actual)>;

// Returns the page's data, with one item per outcome, in the same order.
Json TestReport(const Runs& runs, const std::vector<TestOutcome>& outcomes,
                const UrlMapper& address, const CheckDescriber& describe = nullptr);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_REPORT_TEST_REPORT_H_
