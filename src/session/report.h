// The results of session files, for people and for other programs.
#ifndef PANECHECK_SRC_SESSION_REPORT_H_
#define PANECHECK_SRC_SESSION_REPORT_H_

#include "src/session/cases.h"

namespace panecheck::internal::session {

Record WithoutSecrets(Record value);
Record CallsToJson(const Trace& trace);
Record StepToJson(const StepResult& step);
// Its file and its name, which are the same for each agent.
std::string SessionOf(const CaseResult& result);

// "FILE:LINE: Failure" and the message, for each failure of a case.
std::string FailuresOf(const CaseResult& result);
// What is worth knowing also of a case that has passed: retries, repeats, the judge's reasons.
std::vector<std::string> RemarksOn(const CaseResult& result);

// Tests against agents, in Markdown that also reads well on a terminal.
std::string ResultTable(const std::vector<CaseResult>& results);

std::string MarkdownReport(const std::vector<CaseResult>& results, const std::string& summary);
std::string JUnitReport(const std::vector<CaseResult>& results);
Record JsonReport(const std::vector<CaseResult>& results, bool passed);

// summary.cc: a model's account of one file's results, if the file asks for one. Else it is empty.
absl::StatusOr<std::string> AiSummary(const SessionFile& file,
                                      const std::vector<CaseResult>& results,
                                      const RunSettings& settings);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_REPORT_H_
