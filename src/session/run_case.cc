#include <thread>

#include "src/agent/pass_rate.h"
#include "src/base/secrets.h"
#include "src/base/system.h"
#include "src/session/cast.h"
#include "src/session/performance.h"
#include "src/session/report.h"

namespace panecheck::internal::session {
namespace {

ProgramInfo ProgramOf(const Case& what, const RunSettings& settings) {
  const Path folder = what.BaselineFolder(settings);
  if (!settings.program_baselines.empty() &&
      Resolved(folder) == Resolved(settings.program_baselines))
    return settings.program;
  return {"the session files with baselines in " + ForDisplay(folder), "", "",
          settings.program.variant, settings.program.process};
}

// Over several runs, a step has passed if it did so often enough.
CaseResult Combine(std::vector<CaseResult> runs, const RepeatOptions& options) {
  const auto often = [&](const auto& passed) {
    const auto count = std::count_if(runs.begin(), runs.end(), passed);
    return std::pair(static_cast<int>(count),
                     static_cast<double>(count) + 1e-9 >= options.min_pass_rate * options.runs);
  };
  const auto failed =
      std::find_if(runs.begin(), runs.end(), [](const CaseResult& run) { return !run.passed; });
  CaseResult result = failed == runs.end() ? runs[0] : *failed;
  const auto [passes, enough] = often([](const CaseResult& run) { return run.passed; });
  result.passed = enough && passes > 0;
  result.repeats = EstimatePassRate(
      options.runs, passes, options.k < 1 || options.k > options.runs ? options.runs : options.k);
  for (size_t i = 0; i < result.steps.size(); ++i) {
    result.steps[i].passed = often([i](const CaseResult& run) {
                               return i < run.steps.size() && run.steps[i].passed;
                             }).second;
  }
  return result;
}

}  // namespace

Performance::Performance(const Case& what, const RunSettings& settings)
    : what_(what),
      settings_(settings),
      record_(settings.run_folder, ProgramOf(what, settings), what.suite, what.name),
      baselines_(what.BaselineFolder(settings), settings.variants, what.suite, what.name) {
  if (what.file->scenario) record_.NameFolder(what.file->scenario->id);
}

absl::StatusOr<World*> Performance::TheWorld() {
  if (stage_.tape->offline())
    return Error(ErrorCode::kUnsupported, "Offline there is no desktop to look at.");
  if (TheWorldMaker() == nullptr) {
    return Error(ErrorCode::kUnsupported, "This program has no desktop.",
                 "Link panecheck::tools, and include <panecheck/tools.h>.");
  }
  if (world_ == nullptr) {
    PC_ASSIGN_OR_RETURN(
        world_, TheWorldMaker()({what_.file->root["desktop"], folder_ / "output", settings_.apps,
                                 settings_.timeout, settings_.current_display}));
  }
  return world_.get();
}

absl::StatusOr<Model> Performance::ModelFor(const std::string& instead, const Node& name) {
  const SessionFile& file = *what_.file;
  if (instead.empty())
    return ModelOf(file.Named("providers", name.kind == Node::kNull || name.text == "$self"
                                               ? what_.agent["provider"].text
                                               : name.text),
                   *scope_);
  const Node& provider = file.Named("providers", instead);
  return provider.kind == Node::kNull ? ModelNamed(instead) : ModelOf(provider, *scope_);
}

absl::StatusOr<McpServer> Performance::ServerFor(const Node& server) {
  const std::string& type = server["type"].text;
  ServerOptions options;
  options.name = server["name"].text;
  if (stage_.tape->offline()) return StdioServer({}, options);
  if (type == "panecheck") {
    PC_ASSIGN_OR_RETURN(World* const world, TheWorld());
    return world->Tools(server, *scope_, options);
  }
  if (type == "cli")
    return CommandServer(server, *scope_,
                         DurationOf(Setting("tool_timeout")).value_or(LimitFor({})), options);
  // Most servers need no desktop, so one that cannot start fails only what looks at it.
  Variables desktop;
  if (const absl::StatusOr<World*> world = type == "stdio" ? TheWorld() : absl::StatusOr<World*>();
      world.ok()) {
    desktop = (*world)->Environment().value_or(Variables());
  }
  return RemoteServer(server, *scope_, desktop, options);
}

absl::Status Performance::ConnectServers() {
  for (const Node& use : what_.agent["servers"].items) {
    const Node& server = what_.file->Named("servers", use["name"].text);
    const absl::StatusOr<McpServer> described = ServerFor(server);
    Stage starting = stage_;
    starting.patience =
        std::max(DurationOf(server["server_delay"]).value_or(Millis(0)), 6 * settings_.timeout);
    const absl::Status connected =
        described.ok() ? harness_->Connect(*described, starting) : described.status();
    if (!connected.ok()) return AtLine(server.line, connected);
  }
  harness_->state().toolbox.SetPatience(
      DurationOf(Setting("tool_timeout")).value_or(std::chrono::hours(24)));
  return absl::OkStatus();
}

absl::Status Performance::Prepare() {
  const SessionFile& file = *what_.file;
  PC_ASSIGN_OR_RETURN(const Baseline recording, baselines_.Find("agent", kRecordingExtension, ""));
  const std::string command = Cat(
      "To record it: panecheck run --llm record ", ShellWord(ForDisplay(file.path)), " --filter ",
      what_.suite, ".", what_.name,
      settings_.baselines.empty() ? ""
                                  : " --baselines " + ShellWord(ForDisplay(settings_.baselines)));
  stage_ = {std::make_shared<Tape>(settings_.llm,
                                   Tape::Place{recording.existing, recording.target, command}),
            std::make_shared<Masks>(), 6 * settings_.timeout};
  stage_.strict_drift = settings_.strict_drift;
  stage_.notice = [this](const std::string& notice) {
    settings_.print("panecheck: " + notice);
    record_.AddNotice(Concealed(notice));
  };
  for (const Warning& warning : file.warnings)
    stage_.notice(Cat(warning.file, ":", warning.line, ": ", warning.message));
  PC_ASSIGN_OR_RETURN(folder_, record_.Folder());
  PC_RETURN_IF_ERROR(MakeFolders(folder_ / "output"));
  AgentState& agent = harness_.emplace(AgentOptions()).state();
  const std::string output = (folder_ / "output").string();
  Variables given = {{"TEST_DIR", what_.plan().file.parent_path().string()},
                     {"SUITE_DIR", file.path.parent_path().string()},
                     {"TEMP_DIR", TemporaryFolder().string()},
                     {"OUTPUT_DIR", output},
                     {"AGENT_NAME", what_.agent["name"].text},
                     {"SESSION_NAME", what_.plan().session["name"].text},
                     {"PROVIDER_NAME", what_.agent["provider"].text}};
  if (GetVariable("TEST_RESULTS_PATH").empty()) given["TEST_RESULTS_PATH"] = output;
  agent.masks.Set("OUTPUT_DIR", output, false);
  // What a suite says itself counts from its own folder.
  Scope& scope = scope_.emplace(what_.plan().variables, std::move(given), settings_.variables,
                                stage_.tape.get(), agent.masks);
  scope.Give("TEST_DIR", file.path.parent_path().string());
  std::vector<std::string> system;
  std::optional<McpServer> references;
  if (const Node& path = what_.agent["skill"]["path"]; path.kind != Node::kNull) {
    PC_ASSIGN_OR_RETURN(const std::string folder, scope.Expand(path));
    const absl::StatusOr<Skill> skill = LoadSkill(folder, file.path);
    if (!skill.ok()) return AtLine(path.line, skill.status());
    scope.Give("SKILL_DIR", skill->folder.string());
    system.push_back(skill->text);
    references = skill->references;
  }
  PC_RETURN_IF_ERROR(ConnectServers());
  if (references) PC_RETURN_IF_ERROR(harness_->Connect(*references, stage_));
  PC_ASSIGN_OR_RETURN(const std::string own, scope.Expand(what_.agent["system_prompt"]));
  if (!own.empty()) system.push_back(own);
  scope.Give("TEST_DIR", what_.plan().file.parent_path().string());
  if (file.scenario)
    system.push_back(
        "You carry out a test on a desktop, one step at a time, with your tools. After each step, "
        "say what you did and saw.\n\n" +
        file.scenario->briefing);
  if (file.root["desktop"].Has("target_monitor")) {
    PC_ASSIGN_OR_RETURN(World* const world, TheWorld());
    PC_ASSIGN_OR_RETURN(const std::string monitor, world->Briefing());
    system.push_back(monitor);
  }
  agent.options.system_prompt = Join(system, "\n\n");
  PC_ASSIGN_OR_RETURN(agent.options.model, ModelFor(settings_.model, {}));
  PC_ASSIGN_OR_RETURN(judge_, ModelFor(settings_.judge.empty() ? settings_.model : settings_.judge,
                                       Setting("judge_provider")));
  keeps_evidence_ = file.scenario || Setting("evidence")["steps"].Flag().value_or(
                                         settings_.step_evidence.has_value());
  return absl::OkStatus();
}

Failure Performance::FailureOf(const absl::Status& status, int line) const {
  return {LineOf(status) != 0 ? LineOf(status) : line, Concealed(Explain(status))};
}

void Performance::RunSteps(CaseResult& result) {
  absl::Status stopped = Prepare();
  const Node& session = what_.plan().session;
  if (!stopped.ok()) {
    StepResult& start = result.steps.emplace_back();
    start = {"Start", session.line, false, false};
    start.failures = {FailureOf(stopped, what_.plan().file == what_.file->path ? session.line : 1)};
    start.failures[0].file = what_.file->path;
  }
  result.started = stopped.ok();
  result.broken = !stopped.ok();
  int number = 0;
  for (const std::string list : {"setup", "tests"}) {
    for (const Node& step : session[list].items) {
      if ((step.Has("agent") && !what_.scripted &&
           step["agent"].text != what_.agent["name"].text) ||
          (what_.scripted && step.Has("prompt") && !step.Has("script")))
        continue;
      StepResult& done = result.steps.emplace_back();
      const bool counts = list == "tests";
      done = {step.Has("name") ? step["name"].text
              : counts         ? Cat("Step ", number + 1)
                               : "Set-up",
              step.line, false, counts};
      if (!stopped.ok()) continue;
      if (number > 0 && AsksAModel())
        std::this_thread::sleep_for(DurationOf(Setting("test_delay")).value_or(Millis(0)));
      if (counts) stopped = KeepBefore(++number);
      if (stopped.ok()) stopped = RunStep(step, done);
      if (counts && done.ran) stopped.Update(KeepAfter(number, done));
      if (!stopped.ok()) done.failures.push_back(FailureOf(stopped, step.line));
      done.passed = done.failures.empty();
      if (!done.passed) KeepFailure();
      result.broken |= !stopped.ok() && CodeOf(stopped) != ErrorCode::kLimitReached;
      if (!counts && !done.passed) stopped.Update(Error(ErrorCode::kSkipped, ""));
    }
  }
  if (what_.file->scenario && stopped.ok()) JudgeCriteria(result);
}

void Performance::JudgeCriteria(CaseResult& result) {
  const Scenario& scenario = *what_.file->scenario;
  stage_.masks->Adopt(harness_->state().masks);
  const Record facts = {{"test", Cat(scenario.briefing, "\n\n", scenario.expected)},
                        {"steps", story_}};
  for (const Node& criterion : scenario.criteria) {
    StepResult& judged = result.steps.emplace_back();
    judged = {criterion.text, criterion.line};
    judged.ran = true;
    const absl::StatusOr<Judgement> judgement =
        JudgeStory(judge_, criterion.text, facts, pictures_, stage_, Keeper());
    result.broken |= !judgement.ok();
    if (!judgement.ok())
      return judged.failures.push_back(FailureOf(judgement.status(), criterion.line));
    judged.passed = judgement->holds;
    judged.reason = judgement->reason + (judgement->model == kScriptedName
                                             ? " (The judge is scripted, so this proves nothing.)"
                                             : "");
    if (!judged.passed)
      judged.failures.push_back(
          {criterion.line, Cat("The judge, ", judgement->model,
                               ", finds this not met: ", Quote(judged.reason, 1000))});
  }
}

void Performance::Conclude(CaseResult& result) {
  const auto all_passed = [&] {
    return std::all_of(result.steps.begin(), result.steps.end(),
                       [](const StepResult& step) { return step.passed; });
  };
  absl::Status status;
  if (scope_) scope_->Finish();
  if (const Tape* tape = stage_.tape.get();
      tape != nullptr && tape->records() && !tape->steps().empty()) {
    // A file with a success rate expects some steps to fail, and could else never be recorded.
    const bool good =
        all_passed() || (!result.broken && !tape->exists() &&
                         what_.file->root["criteria"]["success_rate"].Number().value_or(1) < 1);
    const Path file = good ? tape->place()->target : folder_ / tape->place()->target.filename();
    status = tape->Save(file);
    if (status.ok())
      settings_.print((good ? "panecheck: recorded "
                            : "panecheck: the session failed, so its recording is not replaced. "
                              "This attempt is in ") +
                      ForDisplay(file));
  }
  for (StepResult& step : result.steps) {
    for (Failure& failure : step.failures) {
      if (failure.file.empty()) failure.file = what_.plan().file;
      record_.AddFailure(Cat(failure.file.string(), ":", failure.line, ": in the step ",
                             Quote(step.name), ": ", failure.message));
    }
  }
  result.passed = all_passed();
  if (!folder_.empty()) {
    RemoveEmptyFolder(folder_ / "output");
    for (const StepResult& step : result.steps) record_.AddStep(DumpLine(StepToJson(step)));
  }
  record_.result().agent = what_.AgentName();
  record_.result().task = SessionOf(result);
  record_.result().used = baselines_.used();
  status.Update(record_.Finish(result.passed ? "passed" : "failed"));
  if (status.ok()) return;
  result.passed = false;
  result.broken = true;
  result.steps.push_back({"End", 1, false, false});
  result.steps.back().failures = {{1, Explain(status), what_.file->path}};
}

CaseResult Performance::Run() {
  const Deadline clock(Millis(0));
  CaseResult result;
  result.what = what_;
  RunSteps(result);
  if (harness_) harness_->Restart(0);
  world_.reset();
  Conclude(result);
  result.folder = folder_;
  result.record = record_.result();
  result.time = clock.elapsed();
  return result;
}

CaseResult RunCase(const Case& what, const RunSettings& settings) {
  const Node& file_settings = what.file->root["settings"];
  const bool asks =
      !what.scripted && (settings.llm == LlmMode::kLive || settings.llm == LlmMode::kRecord);
  static bool asked_before = false;
  if (asks && std::exchange(asked_before, true))
    std::this_thread::sleep_for(DurationOf(file_settings["session_delay"]).value_or(Millis(0)));
  const Node& repeat = file_settings["repeat"];
  const RepeatOptions options =
      settings.repeat.value_or(RepeatOptions{static_cast<int>(repeat["runs"].Integer().value_or(1)),
                                             repeat["min_pass_rate"].Number().value_or(1),
                                             static_cast<int>(repeat["k"].Integer().value_or(0))});
  std::vector<CaseResult> runs = {Performance(what, settings).Run()};
  if (!asks || settings.llm != LlmMode::kLive || options.runs == 1) return runs[0];
  while (static_cast<int>(runs.size()) < options.runs && !runs.back().broken)
    runs.push_back(Performance(what, settings).Run());
  return runs.back().broken ? runs.back() : Combine(std::move(runs), options);
}

}  // namespace panecheck::internal::session
