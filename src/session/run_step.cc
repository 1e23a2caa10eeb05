#include <thread>

#include "src/agent/models/script.h"
#include "src/agent/trace_text.h"
#include "src/results/baseline_check.h"
#include "src/session/performance.h"

namespace panecheck::internal::session {
namespace {

constexpr Millis kUsualStepLimit{30'000};

bool Lets(const Node& allowed, const Offer& offer) {
  const std::vector<std::string> names = allowed.Texts();
  return allowed.kind == Node::kNull || std::count(names.begin(), names.end(), offer.info.name) +
                                                std::count(names.begin(), names.end(), offer.name) >
                                            0;
}

// A result that only says that the tool failed is not among the format's errors.
std::vector<std::string> ErrorsOf(const Trace& trace) {
  std::vector<std::string> errors = trace.errors;
  for (const ToolCall& call : trace.calls) {
    if (call.outcome == CallOutcome::kProtocolError || !call.arguments.is_object())
      errors.push_back(Cat(call));
  }
  return errors;
}

absl::Status ApplyExtractors(const Node& step, const Trace& trace, Scope& scope,
                             const Stage& stage) {
  for (const Node& extractor : step["extractors"].items) {
    std::optional<std::string> latest;
    for (const ToolCall& call : trace.calls) {
      if (call.tool != extractor["tool"].text) continue;
      const absl::StatusOr<std::optional<std::string>> value =
          ValueAt(call, extractor["path"].text);
      if (!value.ok()) return AtLine(extractor.line, value.status());
      if (*value) latest = *value;
    }
    if (latest) scope.Extract(extractor["variable_name"].text, *latest);
    if (!latest) {
      stage.notice(Cat("The extractor at line ", extractor.line, " has found nothing, so ",
                       Quote(extractor["variable_name"].text), " is not set by it."));
    }
  }
  return absl::OkStatus();
}

}  // namespace

Millis Performance::LimitFor(const Node& step) const {
  std::optional<Millis> limit =
      DurationOf(step.Has("timeout") ? step["timeout"] : Setting("step_timeout"));
  if (const auto seconds = Setting("timeout_seconds").Integer(); !limit && seconds)
    limit = std::chrono::seconds(*seconds);
  if (const auto& scenario = what_.file->scenario; scenario && scenario->timeout) {
    return std::min(limit.value_or(Millis::max()),
                    *scenario->timeout - std::chrono::duration_cast<Millis>(spent_));
  }
  Millis usual = kUsualStepLimit;
  for (const Node& assertion : step["assertions"].items) {
    if (assertion["type"].text == "max_latency_ms")
      usual = std::max(
          usual, Millis(std::min<int64_t>(assertion["value"].Integer().value_or(0), 86'400'000)));
  }
  return limit.value_or(usual);
}

absl::StatusOr<std::vector<std::string>> Performance::Offered(const Node& step,
                                                              std::set<std::string>& hidden) {
  Toolbox& toolbox = harness_->state().toolbox;
  PC_RETURN_IF_ERROR(toolbox.Refresh(true));
  const std::vector<Node>& uses = what_.agent["servers"].items;
  std::vector<std::string> names;
  for (const Offer& offer : toolbox.offers()) {
    // For a server, an empty list means all of its tools. For a session or a step it means none.
    if (offer.server < uses.size() && !uses[offer.server]["allowed_tools"].items.empty() &&
        !Lets(uses[offer.server]["allowed_tools"], offer))
      continue;
    if (Lets(what_.plan().session["allowed_tools"], offer) && Lets(step["allowed_tools"], offer)) {
      names.push_back(offer.name);
    } else {
      hidden.insert(offer.info.name);
    }
  }
  return names;
}

absl::Status Performance::DetectClarification(StepFacts& facts) {
  const Node& detection = what_.agent["clarification_detection"];
  if (what_.scripted || !detection["enabled"].Flag().value_or(false) ||
      Trimmed(facts.trace.answer).empty())
    return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(const Model judge,
                      ModelFor(settings_.judge.empty() ? settings_.model : settings_.judge,
                               detection["judge_provider"]));
  PC_ASSIGN_OR_RETURN(
      const Judgement asks,
      JudgeText(
          judge,
          "The text asks the user a question, or for permission, instead of carrying out the task.",
          facts.trace.answer, stage_));
  facts.clarifications = asks.holds ? 1 : 0;
  if (asks.holds && detection["level"].text != "info")
    facts.errors.push_back("The answer asks the user something: " + asks.reason);
  return absl::OkStatus();
}

absl::StatusOr<StepFacts> Performance::Act(const Node& step, const std::string& lead,
                                           StepResult& result) {
  StepFacts facts;
  Answered answered;
  AgentState& agent = harness_->state();
  if (const Node& call = step["call"]; call.kind != Node::kNull) {
    PC_ASSIGN_OR_RETURN(const Record arguments, scope_->ExpandJson(call["arguments"]));
    PC_ASSIGN_OR_RETURN(ToolCall made,
                        harness_->CallTool(call["tool"].text, arguments,
                                           {call["server"].text, LimitFor(step)}, stage_));
    answered.turns.emplace_back().calls.resize(1);
    answered.trace.duration = made.duration;
    agent.conversation.calls.push_back(answered.trace.calls.emplace_back(std::move(made)));
  } else if (step.Has("prompt")) {
    PC_ASSIGN_OR_RETURN(result.prompt, scope_->Expand(step["prompt"]));
    if (what_.scripted) {
      PC_ASSIGN_OR_RETURN(const Record turns, scope_->ExpandJson(step["script"]));
      PC_ASSIGN_OR_RETURN(std::vector<ScriptedTurn> script, ParseScript(turns));
      if (script.empty() || !script.back().calls.empty()) script.push_back(Says("Done."));
      agent.options.model = ScriptedModel(std::move(script));
    }
    AskOptions options;
    PC_ASSIGN_OR_RETURN(options.allowed_tools, Offered(step, facts.hidden_tools));
    const int64_t rounds = Setting("max_iterations").Integer().value_or(0);
    options.max_rounds = rounds > 0 ? static_cast<int>(rounds) : 10;
    options.time_limit = LimitFor(step);
    answered = harness_->Ask(lead + result.prompt, options, nullptr, stage_);
    // The format leaves it to the assertions whether running out of rounds is a failure.
    if (CodeOf(answered.status) == ErrorCode::kLimitReached &&
        static_cast<int>(answered.turns.size()) == options.max_rounds &&
        answered.trace.duration < options.time_limit) {
      answered.status = absl::OkStatus();
    }
    int fewest = 1;
    for (const Node& assertion : step["assertions"].items)
      fewest = static_cast<int>(assertion["fewest_calls"].Integer().value_or(fewest));
    result.efficiency =
        Measure(answered.trace, answered.trace.calls.empty() ? 0 : fewest).efficiency;
  }
  result.trace = facts.trace = answered.trace;
  spent_ += answered.trace.duration.value_or(Micros(0));
  if (CodeOf(answered.status) == ErrorCode::kLimitReached) {
    return Error(
        ErrorCode::kLimitReached, MessageOf(answered.status),
        what_.file->scenario
            ? "If it needs more, raise the Timeout in the metadata."
            : "If it needs more, raise its \"timeout\", or \"step_timeout\" in the settings.");
  }
  PC_RETURN_IF_ERROR(answered.status);
  facts.output = OutputOf(answered);
  facts.errors = ErrorsOf(facts.trace);
  for (const Turn& turn : answered.turns) facts.rate_limit_hits += turn.rate_limit_hits;
  PC_RETURN_IF_ERROR(DetectClarification(facts));
  return facts;
}

absl::Status Performance::CheckBaseline(Subject& subject, const std::string& name, int line,
                                        bool tentative) {
  const bool ours =
      settings_.program_baselines.empty() ||
      Resolved(settings_.program_baselines) != Resolved(what_.BaselineFolder(settings_));
  const std::string accept =
      ours ? Cat("panecheck accept ", ShellWord(ForDisplay(folder_)), " --baselines ",
                 ShellWord(ForDisplay(what_.BaselineFolder(settings_))))
           : settings_.accept_command;
  return CheckAgainstBaseline(
      subject, name, tentative ? Millis(0) : settings_.timeout,
      {baselines_, settings_.update, settled_, tentative ? nullptr : &record_,
       Cat(what_.plan().file.filename().string(), ":", line), accept, settings_.print});
}

absl::Status Performance::Attempt(const Node& step, const std::string& lead, StepResult& result) {
  PC_ASSIGN_OR_RETURN(const StepFacts facts, Act(step, lead, result));
  PC_RETURN_IF_ERROR(ApplyExtractors(step, facts.trace, *scope_, stage_));
  stage_.masks->Adopt(harness_->state().masks);
  const Surroundings with = {
      facts,
      *scope_,
      folder_ / "output",
      settings_.timeout,
      [this] { return TheWorld(); },
      [this](Subject& subject, const std::string& name, int line, bool tentative) {
        return CheckBaseline(subject, name, line, tentative);
      },
      [&](const ScreenClaim& claim) { return JudgeScreen(judge_, claim, stage_, Keeper()); }};
  // Without assertions that say otherwise, a call that the file makes itself must work.
  if (step.Has("call") && !step.Has("assertions") &&
      facts.trace.calls[0].outcome != CallOutcome::kSuccess) {
    result.failures.push_back(
        {step["call"].line, Cat("The call failed: ", Quote(facts.trace.calls[0].result, 1000))});
  }
  for (const Node& assertion : step["assertions"].items) {
    const absl::Status status = Evaluate(assertion, with);
    if (CodeOf(status) == ErrorCode::kDrift || CodeOf(status) == ErrorCode::kRecordingMissing)
      return status;
    if (!status.ok()) result.failures.push_back(FailureOf(status, assertion.line));
    std::string type = assertion["type"].text;
    for (const char* combinator : {"anyOf", "allOf", "not"}) {
      if (assertion.Has(combinator)) type = combinator;
    }
    result.assertions.push_back({type, assertion.line, status.ok()});
  }
  return absl::OkStatus();
}

absl::Status Performance::RunStep(const Node& step, StepResult& result) {
  if (!stage_.tape->offline())
    std::this_thread::sleep_for(DurationOf(step["start_delay"]).value_or(Millis(0)));
  // A recording must be of one attempt, or a replay would not find the world as it was.
  const bool may_retry = settings_.llm == LlmMode::kLive && !what_.scripted && step.Has("prompt");
  const int64_t retries =
      may_retry ? (step.Has("retries") ? step["retries"] : Setting("retries")).Integer().value_or(2)
                : 0;
  result.ran = true;
  for (;; ++result.retries) {
    const absl::Status status = Attempt(
        step, result.retries == 0 ? "" : "That did not have the intended result. Try again:\n\n",
        result);
    const bool out_of_time = CodeOf(status) == ErrorCode::kLimitReached;
    if (out_of_time) result.failures.push_back(FailureOf(status, step.line));
    if ((!status.ok() && !out_of_time) || result.failures.empty() || result.retries >= retries) {
      constexpr size_t kCallsShown = 20;
      if (!result.failures.empty() && !result.trace.calls.empty())
        result.failures[0].message +=
            "\n  the step's calls:" + CallTable(result.trace, kCallsShown);
      return out_of_time ? absl::OkStatus() : status;
    }
    settings_.print(Cat("panecheck: ", Quote(result.name), " is tried again, after line ",
                        result.failures[0].line, ": ", result.failures[0].message));
    result.failures.clear();
    result.assertions.clear();
  }
}

}  // namespace panecheck::internal::session
