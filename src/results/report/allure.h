// Results in the form that Allure 2 reads.

#ifndef PANECHECK_SRC_RESULTS_REPORT_ALLURE_H_
#define PANECHECK_SRC_RESULTS_REPORT_ALLURE_H_

#include "src/results/report/test_report.h"

namespace panecheck::internal {

// Writes one file per attempt, so that Allure shows repeats as retries, and copies the attachments.
// Writing the same results again replaces the files.
absl::Status WriteAllureResults(const std::vector<TestOutcome>& outcomes, const Path& folder);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_REPORT_ALLURE_H_
