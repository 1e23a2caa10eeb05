// Answers a question from a recording.

#include "src/agent/loop.h"
#include "src/agent/recording/drift.h"
#include "src/agent/recording/steps.h"

namespace panecheck::internal {
namespace {

// A result of panecheck's own tools must not differ only because another release has recorded it.
// So an error is compared by its code and not by its wording. The first release gave no `success`,
// and lacked other members too, so its recordings are compared by the members that they have.
ToolCall WithoutReleaseChanges(ToolCall live, const ToolCall& recorded, const ToolRegistry& tools) {
  const auto is_ours = [&](const ToolRegistry::Server& server) {
    return server.name == live.server && server.client != nullptr && server.client->lenient();
  };
  if (!live.structured.contains("success") || live.content.empty() ||
      std::none_of(tools.servers().begin(), tools.servers().end(), is_ours))
    return live;
  if (!recorded.structured.contains("success")) KeepMembersOf(recorded.structured, live.structured);
  for (const char* wording : {"error", "hint"}) {
    if (live.structured.contains(wording))
      live.structured[wording] = At(recorded.structured, wording);
  }
  live.result = live.content[0].text = DumpLine(live.structured);
  return live;
}

std::string HintOnUnknownSecret(const Json& arguments) {
  const std::string text = DumpLine(arguments);
  if (text.find("{{secret:") == std::string::npos &&
      text.find("{{int:secret:") == std::string::npos)
    return "";
  return "\n  The recording hides a secret in this call, and no prompt or result gives its value. "
         "Put the value in the prompt.";
}

class ReplayedTurns : public TurnSource {
 public:
  ReplayedTurns(AgentState& agent, const Question& question, const RunContext& run_context,
                Json step)
      : agent_(agent), question_(question), run_context_(run_context), step_(std::move(step)) {}

  absl::StatusOr<Turn> NextTurn(const Deadline& /*deadline*/) override {
    if (taken_ == step_["turns"].size()) return Ending();
    const Json& record = step_["turns"][taken_++];
    Turn turn = TurnFromJson(record);
    turn.text = agent_.rebinder.RebindText(turn.text);
    turn.calls.resize(ItemsOf(At(record, "calls")).size());
    if (turn.calls.empty() && turn.trouble.empty() && step_.contains("error")) return Ending();
    return turn;
  }

  absl::StatusOr<ToolCall> Perform(size_t index, const Deadline& deadline) override {
    Json& record = step_["turns"][taken_ - 1]["calls"][index];
    ++number_;
    if (run_context_.recording->offline() || At(record, "own") == true) {
      PC_RETURN_IF_ERROR(RestoreFiles(record, *run_context_.recording));
      ToolCall call = CallFromJson(record);
      agent_.tools.Add(call.notifications);
      return call;
    }
    const ToolCall recorded = CallFromJson(record);
    const Json arguments = agent_.rebinder.Rebind(recorded.tool, recorded.arguments);
    PC_ASSIGN_OR_RETURN(
        CompletedCall live,
        agent_.tools.CallForModel(recorded.full_name, arguments,
                                  {question_.allowed_tools, question_.progress_lifts_limit,
                                   At(record, "unchecked") != true},
                                  deadline));
    PC_RETURN_IF_ERROR(Compare(recorded, live, {IntegerOf(At(record, "at")), SecondsNow()}));
    return std::move(live.call);
  }

 private:
  // Returns the error for a recorded question that ended without an answer.
  absl::Status Ending() const {
    const Json& error = At(step_, "error");
    for (const ErrorCode code :
         {ErrorCode::kModelError, ErrorCode::kLimitReached, ErrorCode::kTimeout,
          ErrorCode::kProgramExited, ErrorCode::kConnectionFailed, ErrorCode::kProtocolError}) {
      if (At(error, "code") == Cat(code))
        return Error(code, "As recorded: " + StringOf(At(error, "message")));
    }
    return run_context_.recording->Drift("The recording ends before the agent's answer.");
  }

  absl::Status Compare(const ToolCall& recorded, const CompletedCall& performed,
                       const CallTimes& times) {
    const ToolCall& live = performed.call;
    const auto which = [&] {
      return Cat("Call ", number_, ", ", Quote(recorded.full_name), " with ",
                 ShortJson(live.arguments, 200), ", ");
    };
    const bool sent = !performed.reply.result.is_null() || !performed.reply.error.is_null();
    if (live.invented && !recorded.invented) {
      return run_context_.recording->Drift(
          which() + "cannot be made: the tool is gone, or is no longer allowed.");
    }
    if (recorded.outcome == CallOutcome::kSuccess && live.outcome != CallOutcome::kSuccess) {
      return run_context_.recording->Drift(
          which() +
          (sent ? Cat("used to succeed, and now ends in ", live.outcome, ":",
                      FormatDifference(recorded.result, live.result))
                : "no longer fits the tool's schema.\n    " + live.result) +
          HintOnUnknownSecret(live.arguments));
    }
    PC_ASSIGN_OR_RETURN(const std::string change,
                        ResultChange(recorded, WithoutReleaseChanges(live, recorded, agent_.tools),
                                     agent_.options.ignore_in_results, times, agent_.rebinder));
    if (recorded.outcome != CallOutcome::kSuccess && live.outcome == CallOutcome::kSuccess) {
      return run_context_.recording->Drift(
          Cat(which(), "used to end in ", recorded.outcome,
              ", and now succeeds:", FormatDifference(recorded.result, live.result)));
    }
    const bool same_outcome = recorded.outcome == live.outcome;
    if (same_outcome && (change.empty() || !sent)) return absl::OkStatus();
    const std::string what = Cat(
        which(),
        same_outcome ? "has another result:"
                     : Cat("used to end in ", recorded.outcome, ", and now in ", live.outcome, "."),
        change);
    if (run_context_.strict_drift == false) return NoteDrift(agent_, run_context_, what);
    if (!agent_.rebinder.wrong_id().empty()) return run_context_.recording->Drift(what);
    return run_context_.recording->Drift(
        what +
        "\n  If that part differs from run to run, add a pattern for it to ignore_in_results.");
  }

  AgentState& agent_;
  const Question& question_;
  const RunContext& run_context_;
  Json step_;
  size_t taken_ = 0;
  size_t number_ = 0;
};

absl::StatusOr<Json> TakeStep(AgentState& agent, const Question& question,
                              const RunContext& run_context) {
  Recording& recording = *run_context.recording;
  PC_RETURN_IF_ERROR(recording.Load());
  const size_t index = recording.Next("ask");
  if (index == recording.steps().size())
    return recording.Drift(Cat("The recording has no more prompts, so it does not have ",
                               Quote(question.prompt), "."));
  recording.MarkUsed(index);
  Json step = agent.masks.Reveal(recording.steps()[index]);
  const Json system = StringOf(At(step, "system"));
  if (!agent.rebinder.Matches(system, agent.options.system_prompt)) {
    return recording.Drift("The system prompt has changed:" +
                           FormatDifference(system, agent.options.system_prompt));
  }
  if (!agent.rebinder.Matches(step["prompt"], question.prompt)) {
    return recording.Drift("The prompt has changed:" +
                           FormatDifference(step["prompt"], question.prompt));
  }
  agent.rebinder.Pin(question.prompt);
  return OkJson(std::move(step));
}

}  // namespace

absl::Status NoteDrift(AgentState& agent, const RunContext& run_context, const std::string& what) {
  if (run_context.strict_drift.value_or(false) || agent.options.strict_drift)
    return run_context.recording->Drift(what);
  if (agent.noticed.insert(what).second) run_context.notice("Drift from the recording. " + what);
  return absl::OkStatus();
}

AskResult AskRecording(AgentState& agent, const Question& question, const RunContext& run_context) {
  absl::StatusOr<Json> step = TakeStep(agent, question, run_context);
  if (!step.ok()) return {{}, step.status()};
  const std::string model = StringOf(At(*step, "model"));
  std::vector<std::string> changes;
  if (!run_context.recording->offline())
    changes = ToolChanges(At(*step, "tools"), ToolsToJson(agent.tools, question.allowed_tools));
  ReplayedTurns player(agent, question, run_context, *std::move(step));
  AskResult answered = RunLoop(player, question);
  answered.trace.source = Cat("replay of ", model);
  // Report tool changes last, so that the more informative error of a failed call comes first.
  for (const std::string& change : changes)
    answered.status.Update(NoteDrift(agent, run_context, change));
  return answered;
}

}  // namespace panecheck::internal
