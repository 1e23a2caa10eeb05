// Reports on the results of agents' tests, for people and for other programs.

#ifndef PANECHECK_SRC_RESULTS_REPORTERS_REPORTS_H_
#define PANECHECK_SRC_RESULTS_REPORTERS_REPORTS_H_

#include <string>
#include <vector>
#include "src/results/test_record.h"

namespace panecheck::internal {

// Remarks to show even for a passed test: retries, repeats and the judge's reasons.
std::vector<std::string> RemarksOn(const TestResult& result);

// A row for each step and a column for each agent, in Markdown that also reads well on a terminal.
std::string ResultTable(const std::vector<TestResult>& results);

std::string MarkdownReport(const std::vector<TestResult>& results, const std::string& summary);
std::string JUnitReport(const std::vector<TestResult>& results);
Json JsonReport(const std::vector<TestResult>& results, bool passed);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_REPORTERS_REPORTS_H_
