// A case is one session run with one agent. ctest lists each case as a test.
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
  RunOptions run;                 // The options of the test program or the command.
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
  // Both are valid GoogleTest names. They also name the case's baselines.
  std::string suite;
  std::string name;

  std::string AgentName() const { return scripted ? "scripted" : agent->name; }
  Path BaselineFolder(const RunSettings& settings) const;
};

// If every prompt of a session has a script, the session yields one scripted case, unless a live
// model is requested. It also yields one case for each agent that has a recording.
absl::StatusOr<std::vector<Case>> CasesOf(const std::shared_ptr<const TestPlan>& plan,
                                          const RunSettings& settings);

// Names the judge's model: from a flag, else `configured`, else the agent's own provider.
std::string JudgeName(const Case& what, const RunSettings& settings, const std::string& configured);

// Converts `name` to letters, digits and underscores.
std::string Identifier(std::string_view name);

struct CaseResult {
  Case what;
  TestResult result;
  // The case could not run, or its recording does not match. This fails at any success rate.
  bool broken = false;
  bool started = false;

  bool passed() const { return result.verdict == "passed"; }
};

std::vector<TestResult> TestResultsOf(const std::vector<CaseResult>& results);

// Whether the share of passed steps in one file's cases reaches the file's success rate.
bool MeetsCriteria(const TestPlan& plan, const std::vector<CaseResult>& results);

// run_case.cc
CaseResult RunCase(const Case& what, const RunSettings& settings);

// summary.cc: returns a model's summary of one file's results, or "" if the file asks for none.
absl::StatusOr<std::string> AiSummary(const TestPlan& plan, const std::vector<CaseResult>& results,
                                      const RunSettings& settings);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_CASES_H_
