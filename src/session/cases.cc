#include "src/session/cases.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "src/agent/recording/tape.h"
#include "src/results/names.h"

namespace panecheck::internal::session {
namespace {

bool Concerns(const Node& session, const Node& agent) {
  const std::vector<std::string> names = session["agents"].Texts();
  const std::string& name = agent["name"].text;
  const std::vector<Node>& steps = session["tests"].items;
  return (names.empty() || std::count(names.begin(), names.end(), name) != 0) &&
         std::any_of(steps.begin(), steps.end(), [&](const Node& step) {
           return !step.Has("agent") || step["agent"].text == name;
         });
}

// Whether it has prompts, and whether they all have scripts. A scenario's preconditions need none.
std::pair<bool, bool> NeedsOf(const Node& session, bool is_scenario) {
  bool prompts = false;
  bool scripts = true;
  for (const std::string list : {"setup", "tests"}) {
    for (const Node& step : session[list].items) {
      if (!step.Has("prompt") || (is_scenario && list == "setup")) continue;
      prompts = true;
      scripts &= step.Has("script");
    }
  }
  return {prompts, scripts};
}

Node DefaultAgent(const Node& root) {
  Node agent = Node::Empty(Node::kMap, 1);
  agent.Set("name", Node::Text("agent", 1));
  agent.Set("servers", root["servers"]);
  if (!root["providers"].items.empty()) agent.Set("provider", root["providers"].items[0]["name"]);
  return agent;
}

bool HasRecording(const Case& what, const RunSettings& settings) {
  const auto found =
      TestBaselines(what.BaselineFolder(settings), settings.variants, what.suite, what.name)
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
  // Letters beyond ASCII are all that tells some names apart.
  const bool loses = word.size() > kLongest || word.empty() ||
                     std::any_of(name.begin(), name.end(), [](char c) { return (c & 0x80) != 0; });
  return loses ? Cat(word.substr(0, kLongest), "_", Checksum(name).substr(0, 8)) : word;
}

Path Case::BaselineFolder(const RunSettings& settings) const {
  return settings.baselines.empty() ? file->path.parent_path() / "baselines" : settings.baselines;
}

absl::StatusOr<std::vector<Case>> CasesOf(const std::shared_ptr<const SessionFile>& file,
                                          const RunSettings& settings) {
  const bool live = settings.llm == LlmMode::kLive || settings.llm == LlmMode::kRecord;
  for (const Warning& warning : file->warnings) {
    if (warning.stops_a_run)
      return Error(ErrorCode::kFileError,
                   Cat(warning.file, ":", warning.line, ": ", warning.message));
  }
  for (const char* mode : {"generator", "explorer"}) {
    if (!live || !file->root.Has(mode) || !file->sessions.empty()) continue;
    return Error(ErrorCode::kUnsupported,
                 Cat(ForDisplay(file->path), ":", file->root[mode].line, ": panecheck has no ",
                     mode, " mode, and this file has no sessions."));
  }
  std::vector<Node> agents = file->root["agents"].items;
  const bool has_agents = !agents.empty();
  if (!has_agents) agents.push_back(DefaultAgent(file->root));
  std::vector<Case> cases;
  std::set<std::string> taken;
  for (size_t i = 0; i < file->sessions.size(); ++i) {
    const SessionPlan& plan = file->sessions[i];
    const std::string base =
        Identifier((plan.file == file->path ? "" : plan.file.stem().string() + " ") +
                   (plan.session.Has("name") ? plan.session["name"].text : Cat("session ", i + 1)));
    const auto make = [&](const Node& agent, bool scripted) {
      Case what = {file, i, agent, scripted, Identifier(file->path.stem().string()), ""};
      const std::string name = file->scenario ? Identifier(what.AgentName())
                                              : Cat(base, "/", Identifier(what.AgentName()));
      what.name = name;
      for (int twin = 2; !taken.insert(AsciiLower(what.name)).second; ++twin)
        what.name = Cat(name, "_", twin);
      return what;
    };
    const auto [prompts, scripts] = NeedsOf(plan.session, file->scenario.has_value());
    bool scripted = false;
    const size_t before = cases.size();
    for (const Node& agent : agents) {
      if (has_agents && !Concerns(plan.session, agent)) continue;
      const bool has_model = prompts && (agent.Has("provider") || !settings.model.empty());
      if (scripts && !(live && has_model) && !std::exchange(scripted, true))
        cases.push_back(make(agent, true));
      const Case own = make(agent, false);
      if (!scripts || (live ? has_model : prompts && HasRecording(own, settings)))
        cases.push_back(own);
    }
    if (cases.size() > before) continue;
    return Error(ErrorCode::kFileError,
                 Cat(ForDisplay(plan.file), ":", plan.session.line,
                     ": This session is for none of the agents of ", ForDisplay(file->path), "."));
  }
  return cases;
}

bool MeetsCriteria(const SessionFile& file, const std::vector<CaseResult>& results) {
  double passed = 0;
  double total = 0;
  bool all = true;
  for (const CaseResult& result : results) {
    if (result.what.file.get() != &file) continue;
    if (result.broken) return false;
    all &= result.passed;
    for (const StepResult& step : result.steps) {
      total += step.counts ? 1 : 0;
      passed += step.counts && step.passed ? 1 : 0;
    }
  }
  const std::optional<double> rate = file.root["criteria"]["success_rate"].Number();
  return all || (rate && *rate < 1 && passed + 1e-9 >= *rate * total);
}

}  // namespace panecheck::internal::session
