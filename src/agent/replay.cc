// A question that a recording answers.

#include "src/agent/loop.h"
#include "src/agent/recording/drift.h"
#include "src/agent/recording/steps.h"

namespace panecheck::internal {
namespace {

class ReplayPlayer : public Player {
 public:
  ReplayPlayer(AgentState& agent, const Question& question, const Stage& stage, Record step)
      : agent_(agent), question_(question), stage_(stage), step_(std::move(step)) {}

  absl::StatusOr<Turn> NextTurn(const Deadline& /*deadline*/) override {
    if (taken_ == step_["turns"].size()) return Ending();
    const Record& record = step_["turns"][taken_++];
    Turn turn = TurnFromRecord(record);
    turn.text = agent_.rebinder.RebindText(turn.text);
    turn.calls.resize(ItemsOf(At(record, "calls")).size());
    if (turn.calls.empty() && turn.trouble.empty() && step_.contains("error")) return Ending();
    return turn;
  }

  absl::StatusOr<ToolCall> Perform(size_t index, const Deadline& deadline) override {
    Record& record = step_["turns"][taken_ - 1]["calls"][index];
    ++number_;
    if (stage_.tape->offline() || At(record, "own") == true) {
      PC_RETURN_IF_ERROR(RestoreFiles(record, *stage_.tape));
      ToolCall call = CallFromRecord(record);
      agent_.toolbox.Add(call.notifications);
      return call;
    }
    const ToolCall recorded = CallFromRecord(record);
    const Record arguments = agent_.rebinder.Rebind(recorded.tool, recorded.arguments);
    PC_ASSIGN_OR_RETURN(Performed live, agent_.toolbox.CallForModel(
                                            recorded.full_name, arguments, question_.allowed_tools,
                                            deadline, At(record, "unchecked") != true));
    PC_RETURN_IF_ERROR(Compare(recorded, live));
    return std::move(live.call);
  }

 private:
  // How the recorded question ended without an answer.
  absl::Status Ending() const {
    const Record& error = At(step_, "error");
    for (const ErrorCode code :
         {ErrorCode::kModelError, ErrorCode::kLimitReached, ErrorCode::kTimeout,
          ErrorCode::kProgramExited, ErrorCode::kConnectionFailed, ErrorCode::kProtocolError}) {
      if (At(error, "code") == Cat(code))
        return Error(code, "As recorded: " + StringOf(At(error, "message")));
    }
    return stage_.tape->Drift("The recording ends before the agent's answer.");
  }

  absl::Status Compare(const ToolCall& recorded, const Performed& performed) {
    const ToolCall& live = performed.call;
    const auto which = [&] {
      return Cat("Call ", number_, ", ", Quote(recorded.full_name), " with ",
                 Brief(live.arguments, 200), ", ");
    };
    const bool sent = !performed.reply.result.is_null() || !performed.reply.error.is_null();
    if (live.invented && !recorded.invented) {
      return stage_.tape->Drift(which() +
                                "cannot be made: the tool is gone, or is no longer allowed.");
    }
    if (recorded.outcome == CallOutcome::kSuccess && live.outcome != CallOutcome::kSuccess) {
      return stage_.tape->Drift(which() +
                                (sent ? Cat("used to succeed, and now ends in ", live.outcome, ":",
                                            Contrast(recorded.result, live.result))
                                      : "no longer fits the tool's schema.\n    " + live.result));
    }
    PC_ASSIGN_OR_RETURN(
        const std::string change,
        ResultChange(recorded, live, agent_.options.ignore_in_results, agent_.rebinder));
    if (recorded.outcome != live.outcome) {
      return NoteDrift(agent_, stage_,
                       Cat(which(), "used to end in ", recorded.outcome, ", and now in ",
                           live.outcome, ".", change));
    }
    return change.empty() || !sent
               ? absl::OkStatus()
               : NoteDrift(agent_, stage_, Cat(which(), "has another result:", change));
  }

  AgentState& agent_;
  const Question& question_;
  const Stage& stage_;
  Record step_;
  size_t taken_ = 0;
  size_t number_ = 0;
};

absl::StatusOr<Record> TakeStep(AgentState& agent, const Question& question, const Stage& stage) {
  Tape& tape = *stage.tape;
  PC_RETURN_IF_ERROR(tape.Load());
  const size_t index = tape.Next("ask");
  if (index == tape.steps().size())
    return tape.Drift(
        Cat("The recording has no further question, and so not ", Quote(question.prompt), "."));
  tape.MarkUsed(index);
  Record step = agent.masks.Reveal(tape.steps()[index]);
  const Record system = StringOf(At(step, "system"));
  if (!agent.rebinder.Matches(system, agent.options.system_prompt)) {
    return tape.Drift("The system prompt has changed:" +
                      Contrast(system, agent.options.system_prompt));
  }
  if (!agent.rebinder.Matches(step["prompt"], question.prompt)) {
    return tape.Drift("The prompt has changed:" + Contrast(step["prompt"], question.prompt));
  }
  agent.rebinder.Pin(question.prompt);
  return OkRecord(std::move(step));
}

}  // namespace

absl::Status NoteDrift(AgentState& agent, const Stage& stage, const std::string& what) {
  if (stage.strict_drift || agent.options.strict_drift) return stage.tape->Drift(what);
  if (agent.noticed.insert(what).second) stage.notice("Drift from the recording. " + what);
  return absl::OkStatus();
}

Answered AskRecording(AgentState& agent, const Question& question, const Stage& stage) {
  absl::StatusOr<Record> step = TakeStep(agent, question, stage);
  if (!step.ok()) return {{}, step.status()};
  const std::string model = StringOf(At(*step, "model"));
  std::vector<std::string> changes;
  if (!stage.tape->offline())
    changes = ToolChanges(At(*step, "tools"), ToolsToRecord(agent.toolbox, question.allowed_tools));
  ReplayPlayer player(agent, question, stage, *std::move(step));
  Answered answered = RunLoop(player, question);
  answered.trace.source = Cat("replay of ", model);
  // Afterwards, so that a failed call, which says more, is what fails the test.
  for (const std::string& change : changes) answered.status.Update(NoteDrift(agent, stage, change));
  return answered;
}

}  // namespace panecheck::internal
