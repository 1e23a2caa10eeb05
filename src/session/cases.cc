#include "src/session/cases.h"

#include <algorithm>
#include <set>
#include "src/base/text.h"
#include "src/results/names.h"

namespace panecheck::internal::session {
namespace {

bool Concerns(const SessionConfig& session, const AgentConfig& agent) {
  const std::vector<std::string>& names = session.agents;
  return (names.empty() || std::count(names.begin(), names.end(), agent.name) != 0) &&
         std::any_of(session.steps.begin(), session.steps.end(), [&](const StepConfig& step) {
           return !step.setup && step.agent.value_or(agent.name) == agent.name;
         });
}

// Returns {has prompts, every prompt has a script}. A scenario's preconditions are not counted.
std::pair<bool, bool> NeedsOf(const SessionConfig& session, bool is_scenario) {
  bool prompts = false;
  bool scripts = true;
  for (const StepConfig& step : session.steps) {
    if (!step.prompt || (is_scenario && step.setup)) continue;
    prompts = true;
    scripts &= step.script.has_value();
  }
  return {prompts, scripts};
}

bool HasRecording(const Case& what, const RunSettings& settings) {
  const auto found = TestBaselines(what.BaselineFolder(settings), settings.flags.variants,
                                   BaselineFolderOf(what.suite, what.name))
                         .Find("agent", kRecordingExtension, "");
  return !found.ok() || !found->existing.empty();
}

}  // namespace

std::string Identifier(std::string_view name) {
  constexpr size_t kLongest = 80;
  std::string word;
  for (const char c : name) {
    const bool plain = std::isalnum(static_cast<unsigned char>(c)) != 0;
    if (plain || (!word.empty() && word.back() != '_')) word += plain ? c : '_';
  }
  if (EndsWith(word, "_")) word.pop_back();
  // Add a checksum if characters were lost: some names differ only in non-ASCII letters.
  const bool loses = word.size() > kLongest || word.empty() ||
                     std::any_of(name.begin(), name.end(), [](char c) { return (c & 0x80) != 0; });
  return loses ? Cat(word.substr(0, kLongest), "_", Checksum(name).substr(0, 8)) : word;
}

Path Case::BaselineFolder(const RunSettings& settings) const {
  return settings.flags.baselines.empty() ? plan->path.parent_path() / "baselines"
                                          : settings.flags.baselines;
}

absl::StatusOr<std::vector<Case>> CasesOf(const std::shared_ptr<const TestPlan>& plan,
                                          const RunSettings& settings) {
  const bool live = settings.uses_live_model();
  std::vector<Case> cases;
  std::set<std::string> taken;
  for (const SessionConfig& session : plan->sessions) {
    const std::string base =
        Identifier((session.file == plan->path ? "" : session.file.stem().string() + " ") +
                   (session.name.empty() ? Cat("session ", &session - plan->sessions.data() + 1)
                                         : session.name));
    const auto make = [&](const AgentConfig& agent, bool scripted) {
      Case what = {plan, &session, &agent, scripted, Identifier(plan->path.stem().string()), ""};
      const std::string name = plan->scenario ? Identifier(what.AgentName())
                                              : Cat(base, "/", Identifier(what.AgentName()));
      what.name = name;
      for (int twin = 2; !taken.insert(AsciiLower(what.name)).second; ++twin)
        what.name = Cat(name, "_", twin);
      return what;
    };
    const auto [prompts, scripts] = NeedsOf(session, plan->scenario.has_value());
    bool scripted = false;
    const size_t before = cases.size();
    for (const AgentConfig& agent : plan->agents) {
      if (plan->names_agents && !Concerns(session, agent)) continue;
      const bool has_model = prompts && (!agent.provider.empty() || !settings.flags.model.empty());
      if (scripts && !(live && has_model) && !std::exchange(scripted, true))
        cases.push_back(make(agent, true));
      const Case own = make(agent, false);
      if (!scripts || (live ? has_model : prompts && HasRecording(own, settings)))
        cases.push_back(own);
    }
    if (cases.size() > before) continue;
    return Error(ErrorCode::kFileError,
                 Cat(ForDisplay(session.file), ":", session.line,
                     ": This session is for none of the agents of ", ForDisplay(plan->path), "."));
  }
  return cases;
}

std::string JudgeName(const Case& what, const RunSettings& settings,
                      const std::string& configured) {
  for (const std::string& name : {settings.flags.judge, settings.flags.model, configured}) {
    if (!name.empty() && name != "$self") return name;
  }
  return what.agent->provider;
}

std::vector<TestResult> TestResultsOf(const std::vector<CaseResult>& results) {
  std::vector<TestResult> tests(results.size());
  std::transform(results.begin(), results.end(), tests.begin(),
                 [](const CaseResult& one) { return one.result; });
  return tests;
}

bool MeetsCriteria(const TestPlan& plan, const std::vector<CaseResult>& results) {
  double passed = 0;
  double total = 0;
  bool all = true;
  for (const CaseResult& one : results) {
    if (one.what.plan.get() != &plan) continue;
    if (one.broken) return false;
    all &= one.passed();
    for (const AgentStep& step : one.result.agent_steps) {
      total += step.setup ? 0 : 1;
      passed += !step.setup && step.passed ? 1 : 0;
    }
  }
  return all || (plan.success_rate < 1 && passed + 1e-9 >= plan.success_rate * total);
}

}  // namespace panecheck::internal::session
