// The part of CaseRunner that goes through a case's steps, and repeats a case.

#include <algorithm>
#include <thread>
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/driver/desktop/input.h"
#include "src/driver/desktop/shutdown.h"
#include "src/results/pass_rate.h"
#include "src/session/case_runner.h"

namespace panecheck::internal::session {
namespace {

// A case may use a different baseline folder from the program that runs it.
RunOptions OptionsFor(const Case& what, const RunSettings& settings) {
  RunOptions options = settings.run;
  const Path folder = what.BaselineFolder(settings);
  options.confirmed_baselines = std::make_shared<std::set<Path>>();
  if (!options.baseline_folder.empty() && Resolved(folder) == Resolved(options.baseline_folder))
    return options;
  options.baseline_folder = folder;
  options.program = {"the session files with baselines in " + ForDisplay(folder),
                     "",
                     "",
                     options.program.variant,
                     options.program.process,
                     Resolved(folder).string()};
  options.accept_command = Cat("panecheck accept ", ShellWord(ForDisplay(options.run_folder)),
                               " --baselines ", ShellWord(ForDisplay(folder)));
  return options;
}

// Turns a hint into text for the author of a session file.
std::string SessionWording(const Hint& hint, const RunSettings& settings) {
  if (hint.kind == Hint::kNarrowQuery) return "Describe it more closely, or pick one with index.";
  if (hint.kind == Hint::kInspect) return "To see every element: panecheck inspect -- PROGRAM";
  return settings.wording(hint);
}

// Combines repeated runs. A step passes if it passed in enough of the runs.
CaseResult Combine(const std::vector<CaseResult>& runs, const RepeatOptions& options) {
  const auto enough = [&](ptrdiff_t passes) {
    return static_cast<double>(passes) + 1e-9 >= options.min_pass_rate * options.runs;
  };
  const auto failed = std::find_if_not(runs.begin(), runs.end(), std::mem_fn(&CaseResult::passed));
  CaseResult combined = failed == runs.end() ? runs[0] : *failed;
  TestResult& result = combined.result;
  const ptrdiff_t passes =
      std::count_if(runs.begin(), runs.end(), std::mem_fn(&CaseResult::passed));
  result.verdict = enough(passes) && passes > 0 ? "passed" : "failed";
  result.repeats =
      EstimatePassRate(options.runs, static_cast<int>(passes),
                       options.k < 1 || options.k > options.runs ? options.runs : options.k);
  for (size_t i = 0; i < result.agent_steps.size(); ++i) {
    result.agent_steps[i].passed =
        enough(std::count_if(runs.begin(), runs.end(), [i](const CaseResult& run) {
          return i < run.result.agent_steps.size() && run.result.agent_steps[i].passed;
        }));
  }
  return combined;
}

// Describes a step for the judge of a scenario.
Json HistoryEntry(const std::string& prompt, const Trace& trace) {
  constexpr size_t kLongestResult = 4000;
  Json entry = {{"task", prompt}, {"answer", trace.answer}};
  for (const ToolCall& call : trace.calls) {
    const bool as_text = call.structured.is_null() || call.result.size() > kLongestResult;
    entry["calls"].push_back(
        {{"tool", call.tool},
         {"arguments", call.arguments},
         {"result", as_text ? Json(call.result.substr(0, kLongestResult)) : call.structured}});
  }
  return entry;
}

}  // namespace

CaseRunner::CaseRunner(const Case& what, const RunSettings& settings)
    : what_(what),
      plan_(*what.plan),
      settings_(settings),
      wording_([&settings](const Hint& hint) { return SessionWording(hint, settings); }),
      save_picture_([this](const std::string& kind, const std::string& png) {
        return run_.AddJudgedPicture(kind, png);
      }),
      run_(OptionsFor(what, settings), what.suite, what.name,
           [this] { return desktop_ == nullptr ? DiagnosticsList() : desktop_->diagnostics(); }) {
  if (plan_.scenario) run_.record().NameFolder(plan_.scenario->id);
  TestResult& result = run_.record().result();
  result.agent = what.AgentName();
  result.session_file = what.session->file;
  result.session_name = what.session->name;
  result.task = plan_.scenario
                    ? plan_.scenario->id
                    : Cat(result.session_file.filename().string(), ": ", result.session_name);
}

void CaseRunner::AddFailure(AgentStep& step, const absl::Status& status, int line) const {
  // Before the steps start, attribute a failure to the suite file, not to its member file.
  step.failures.push_back({started_ ? what_.session->file : plan_.path,
                           LineOf(status) != 0 ? LineOf(status) : line,
                           Redacted(Explain(status, wording_))});
}

void CaseRunner::EndStep(AgentStep& step) {
  step.passed = step.failures.empty();
  for (const AgentStep::Failure& failure : step.failures)
    run_.AddFailure(Cat(failure.file.string(), ":", failure.line, ": in the step ",
                        Quote(step.name), ": ", failure.message));
}

absl::Status CaseRunner::RunWithPictures(const StepConfig& step, int number, AgentStep& result) {
  PC_ASSIGN_OR_RETURN(CaseDesktop* const desktop, Desktop());
  PC_ASSIGN_OR_RETURN(const Snapshot before, desktop->SteadyScreenshot(settings_.flags.timeout));
  absl::Status status = RunStep(step, result);
  const absl::StatusOr<Snapshot> after = desktop->SteadyScreenshot(settings_.flags.timeout);
  if (!after.ok()) return status.ok() ? after.status() : status;
  StepOptions options = settings_.flags.steps.value_or(StepOptions());
  options.pixel_tolerance = static_cast<int>(
      std::clamp<int64_t>(plan_.pixel_tolerance.value_or(options.pixel_tolerance), 0, 255));
  options.change_threshold = plan_.change_threshold.value_or(options.change_threshold);
  options.diff_image = plan_.diff_image.value_or(options.diff_image);
  status.Update(WriteStepPictures(run_.record().result().folder, number, before, *after, options,
                                  {{"calls", result.calls}, {"answer", result.answer}}));
  if (!plan_.scenario) return status;
  if (pictures_.empty()) pictures_.push_back(before.image);
  pictures_.push_back(after->image);
  history_.push_back(HistoryEntry(result.prompt, trace_));
  return status;
}

void CaseRunner::RunSteps() {
  absl::Status stopped = Prepare();
  if (!stopped.ok()) {
    AgentStep& start = steps().emplace_back(AgentStep{"Start", what_.session->line, true});
    AddFailure(start, stopped, what_.session->file == plan_.path ? start.line : 1);
    EndStep(start);
  }
  started_ = stopped.ok();
  broken_ = !started_;
  const bool with_pictures =
      plan_.scenario || plan_.step_pictures.value_or(settings_.flags.steps.has_value());
  int number = 0;
  for (const StepConfig& step : what_.session->steps) {
    if (what_.scripted ? step.prompt && !step.script
                       : step.agent && *step.agent != what_.agent->name)
      continue;
    const std::string unnamed = step.setup ? "Set-up" : Cat("Step ", number + 1);
    AgentStep& result = steps().emplace_back(
        AgentStep{step.name.empty() ? unnamed : step.name, step.line, step.setup});
    if (!step.setup) ++number;
    if (!stopped.ok()) continue;
    if (number > 1 && !what_.scripted && !recording().replays())
      std::this_thread::sleep_for(plan_.step_delay);
    stopped = with_pictures && !step.setup ? RunWithPictures(step, number, result)
                                           : RunStep(step, result);
    if (!stopped.ok()) AddFailure(result, stopped, step.line);
    EndStep(result);
    broken_ |= !stopped.ok() && CodeOf(stopped) != ErrorCode::kLimitReached;
    if (step.setup && !result.passed) stopped.Update(Error(ErrorCode::kSkipped, ""));
  }
  if (plan_.scenario && stopped.ok()) JudgeCriteria();
}

void CaseRunner::JudgeCriteria() {
  const Scenario& scenario = *plan_.scenario;
  run_context_.masks->Adopt(harness_->state().masks);
  const Json facts = {{"test", Cat(scenario.objective, "\n\n", scenario.expected)},
                      {"steps", history_}};
  for (const Template& criterion : scenario.criteria) {
    AgentStep& step = steps().emplace_back(AgentStep{criterion.text, criterion.line});
    const absl::StatusOr<Judgement> judgement =
        JudgeHistory(judge_, criterion.text, facts, pictures_, run_context_, save_picture_);
    absl::Status status = judgement.status();
    if (judgement.ok()) {
      step.reason = judgement->reason + (judgement->model == kScriptedName
                                             ? " (The judge is scripted, so this proves nothing.)"
                                             : "");
      if (!judgement->holds)
        status =
            Error(ErrorCode::kMismatch, Cat("The judge, ", judgement->model,
                                            ", finds this not met: ", Quote(step.reason, 1000)));
    }
    if (!status.ok()) AddFailure(step, status, criterion.line);
    EndStep(step);
    broken_ |= !judgement.ok();
    if (!judgement.ok()) return;
  }
}

void CaseRunner::EndPrograms() {
  if (desktop_ == nullptr) return;
  const std::shared_ptr<DesktopDriver>& desktop = desktop_->driver();
  ReleaseEverything(*desktop).IgnoreError();
  bool faulty = false;
  const auto report = [&](const absl::Status& fault) {
    if (fault.ok() || std::exchange(faulty, true)) return;
    AgentStep& end = steps().emplace_back(AgentStep{"End", what_.session->line});
    AddFailure(end, fault, end.line);
    EndStep(end);
    broken_ = true;  // No success rate excuses this.
  };
  const auto notify = [&](const std::string& notice) { run_.AddNotice(notice); };
  for (const auto& program : desktop->programs()) {
    if (!broken_) report(CheckProgram(desktop, *program, settings_.flags.timeout));
  }
  for (auto program = desktop->programs().rbegin(); program != desktop->programs().rend();
       ++program)
    report(EndProgram(desktop, **program,
                      broken_ ? std::nullopt : std::optional(settings_.flags.timeout), notify));
}

void CaseRunner::Conclude() {
  const bool passed = std::all_of(steps().begin(), steps().end(),
                                  [](const AgentStep& step) { return step.passed; });
  if (scope_) scope_->Finish();
  absl::Status status;
  // A file with a success rate expects some failed steps, so save its first recording anyway.
  if (run_context_.recording != nullptr)
    status = SaveRecording(recording(), run_,
                           passed || (!broken_ && !recording().exists() && plan_.success_rate < 1));
  if (!run_.record().result().folder.empty()) RemoveEmptyFolder(output_folder());
  status.Update(run_.Finish(passed && status.ok() ? "passed" : "failed"));
  if (status.ok()) return;
  broken_ = true;
  run_.record().result().verdict = "failed";
  steps().push_back({"End", 1, true});
  steps().back().failures = {{plan_.path, 1, Explain(status, wording_)}};
}

CaseResult CaseRunner::Run() {
  RunSteps();
  if (harness_) harness_->Restart(0);
  EndPrograms();
  desktop_.reset();
  Conclude();
  return {what_, run_.record().result(), broken_, started_};
}

CaseResult RunCase(const Case& what, const RunSettings& settings) {
  const bool asks = !what.scripted && settings.uses_live_model();
  static bool asked_before = false;
  if (asks && std::exchange(asked_before, true))
    std::this_thread::sleep_for(what.plan->session_delay);
  const RepeatOptions options = settings.repeat.value_or(what.plan->repeat);
  std::vector<CaseResult> runs = {CaseRunner(what, settings).Run()};
  if (!asks || settings.flags.llm != LlmMode::kLive || options.runs == 1) return runs[0];
  while (static_cast<int>(runs.size()) < options.runs && !runs.back().broken)
    runs.push_back(CaseRunner(what, settings).Run());
  return runs.back().broken ? runs.back() : Combine(runs, options);
}

}  // namespace panecheck::internal::session
