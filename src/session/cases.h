// A case is one session for one agent: what ctest lists as a test.
#ifndef PANECHECK_SRC_SESSION_CASES_H_
#define PANECHECK_SRC_SESSION_CASES_H_

#include <functional>
#include <memory>
#include "src/results/flags.h"
#include "src/session/desktop.h"
#include "src/session/test_plan.h"

namespace panecheck::internal::session {

struct RunSettings {
  // `flags.model` and `flags.judge` may also name a provider of the file. Without
  // `flags.baselines`, each file has a folder "baselines" beside it.
  Flags flags;
  RunOptions run;                 // Those of the test program or the command.
  HintWording wording;            // For the hints about flags.
  const DesktopSupport* desktop;  // Null if there is no desktop.
  Variables variables = {};
  std::map<std::string, std::string> apps = {};
  std::optional<RepeatOptions> repeat = {};

  bool uses_live_model() const {
    return flags.llm == LlmMode::kLive || flags.llm == LlmMode::kRecord;
  }
};

struct Case {
  std::shared_ptr<const TestPlan> plan;
  const SessionConfig* session = nullptr;
  const AgentConfig* agent = nullptr;
  bool scripted = false;
  // Both are valid in GoogleTest, and name its baselines.
  std::string suite;
  std::string name;

  std::string AgentName() const { return scripted ? "scripted" : agent->name; }
  Path BaselineFolder(const RunSettings& settings) const;
};

// A session whose prompts all have scripts is one case, unless a live model is asked for. It is
// also one case for each agent that has a recording.
absl::StatusOr<std::vector<Case>> CasesOf(const std::shared_ptr<const TestPlan>& plan,
                                          const RunSettings& settings);

// The model that judges: that of a flag, else `configured`, else the agent's own provider.
std::string JudgeName(const Case& what, const RunSettings& settings, const std::string& configured);

// Letters, digits and underscores.
std::string Identifier(std::string_view name);

struct CaseResult {
  Case what;
  TestResult result;
  // It could not be run, or its recording does not fit. No success rate excuses that.
  bool broken = false;
  bool started = false;

  bool passed() const { return result.verdict == "passed"; }
};

std::vector<TestResult> TestResultsOf(const std::vector<CaseResult>& results);

// Whether enough of the steps of one file's cases have passed, by its success rate.
bool MeetsCriteria(const TestPlan& plan, const std::vector<CaseResult>& results);

// run_case.cc
CaseResult RunCase(const Case& what, const RunSettings& settings);

// summary.cc: a model's summary of one file's results, if the file asks for one. Else it is empty.
absl::StatusOr<std::string> AiSummary(const TestPlan& plan, const std::vector<CaseResult>& results,
                                      const RunSettings& settings);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_CASES_H_
