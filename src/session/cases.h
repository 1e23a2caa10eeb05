// A case is one session for one agent: what ctest lists as a test.
#ifndef PANECHECK_SRC_SESSION_CASES_H_
#define PANECHECK_SRC_SESSION_CASES_H_

#include <functional>
#include <memory>

#include "panecheck/agent_options.h"
#include "src/base/environment.h"
#include "src/results/baselines.h"
#include "src/results/step_pictures.h"
#include "src/results/test_record.h"
#include "src/session/session_file.h"

namespace panecheck::internal::session {

struct RunSettings {
  LlmMode llm = LlmMode::kReplay;
  UpdateMode update = UpdateMode::kNone;
  std::vector<std::string> variants;
  Path baselines;  // Empty for the folder "baselines" beside each file.
  Path run_folder;
  // For `panecheck accept`, where the baselines are those of a test program.
  ProgramInfo program;
  Path program_baselines;
  std::string accept_command;
  // In place of the file's: the name of one of its providers, or PROVIDER:MODEL.
  std::string model;
  std::string judge;
  Variables variables;
  std::map<std::string, std::string> apps;
  std::optional<RepeatOptions> repeat;
  std::optional<StepOptions> step_evidence;
  Millis timeout{5000};
  bool strict_drift = false;
  bool current_display = false;
  std::function<void(const std::string&)> print;
};

struct Case {
  std::shared_ptr<const SessionFile> file;
  size_t session = 0;
  Node agent;
  bool scripted = false;
  // Both are fit for GoogleTest, and name its baselines.
  std::string suite;
  std::string name;

  const SessionPlan& plan() const { return file->sessions[session]; }
  std::string AgentName() const { return scripted ? "scripted" : agent["name"].text; }
  Path BaselineFolder(const RunSettings& settings) const;
};

// A session whose prompts all have scripts is one case, unless a live model is asked for. It is
// also one for each agent that has a recording. The first warning that stops a run is an error.
absl::StatusOr<std::vector<Case>> CasesOf(const std::shared_ptr<const SessionFile>& file,
                                          const RunSettings& settings);

// Letters, digits and underscores.
std::string Identifier(std::string_view name);

struct Failure {
  int line = 0;
  std::string message;
  Path file = {};
};

struct StepResult {
  struct Assertion {
    std::string type;
    int line;
    bool passed;
  };

  std::string name;
  int line = 0;
  bool passed = false;
  bool counts = true;  // Towards the success rate, as a set-up step does not.
  bool ran = false;
  int retries = 0;
  std::vector<Failure> failures = {};
  std::string prompt = {};
  std::string reason = {};  // Of a judge, for a pass criterion.
  Trace trace = {};
  int efficiency = -1;  // Unless it had a prompt.
  std::vector<Assertion> assertions = {};
};

struct CaseResult {
  Case what;
  bool passed = false;
  // It could not be run, or its recording does not fit: no success rate excuses that.
  bool broken = false;
  bool started = false;
  std::vector<StepResult> steps;
  std::optional<PassRate> repeats;
  Millis time{0};
  Path folder;
  TestResult record;
};

// run_case.cc
CaseResult RunCase(const Case& what, const RunSettings& settings);

// Whether enough of the steps of one file's cases have passed, by its success rate.
bool MeetsCriteria(const SessionFile& file, const std::vector<CaseResult>& results);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_CASES_H_
