#include "src/agent/harness.h"

#include <climits>

#include "src/agent/programs.h"

namespace panecheck::internal {
namespace {

// A misspelt name would quietly take a tool away.
absl::Status CheckAllowed(const std::optional<std::vector<std::string>>& allowed,
                          const Toolbox& toolbox, const std::string& server) {
  std::vector<std::string> names;
  for (const Offer& offer : toolbox.offers()) {
    if (!server.empty() && offer.info.server != server) continue;
    names.push_back(offer.info.name);
    names.push_back(offer.name);
  }
  for (const std::string& name : allowed.value_or(std::vector<std::string>())) {
    if (std::count(names.begin(), names.end(), name) != 0) continue;
    return Invalid(Cat("The allowed tool ", Quote(name), " is not offered by ",
                       server.empty() ? "any server" : Quote(server), ".",
                       DidYouMean(name, names)));
  }
  return absl::OkStatus();
}

}  // namespace

Harness::Harness(AgentOptions options) {
  agent_.options = std::move(options);
  agent_.masks.NoteEnvironment();
}

absl::Status Harness::Enter(const Stage& stage) {
  PC_RETURN_IF_ERROR(agent_.toolbox.SetPatterns(agent_.options.patterns));
  if (tape_.lock() == stage.tape) return absl::OkStatus();
  tape_ = stage.tape;
  agent_.rebinder = {};
  agent_.noticed.clear();
  // If it cannot be read, that is said when it is needed.
  if (!stage.tape->replays() || !stage.tape->exists() || !stage.tape->Load().ok())
    return absl::OkStatus();
  for (const Record& step : stage.tape->steps()) {
    if (At(step, "method") == "tools/call") agent_.rebinder.NoteUse(At(step, "arguments"));
    for (const Record& turn : ItemsOf(At(step, "turns"))) {
      for (const Record& call : ItemsOf(At(turn, "calls")))
        agent_.rebinder.NoteUse(At(call, "arguments"));
    }
  }
  return absl::OkStatus();
}

void Harness::PassOnNotices(const Stage& stage) {
  for (const Toolbox::Server& server : agent_.toolbox.servers()) {
    if (server.client == nullptr) continue;
    for (const std::string& notice : server.client->TakeNotices()) {
      if (agent_.noticed.insert(notice).second) stage.notice(notice);
    }
  }
}

absl::Status Harness::Connect(const McpServer& server, const Stage& stage) {
  agent_.masks.NoteServer(server.spec(), agent_.toolbox.servers().size() + 1);
  return agent_.toolbox.Connect(server, stage.patience, !stage.tape->offline());
}

absl::StatusOr<std::string> Harness::OpenModel(const Stage& stage) {
  const Model& own = agent_.options.model;
  const std::shared_ptr<const ModelSpec>& spec =
      (IsScripted(own) || stage.model.spec() == nullptr ? own : stage.model).spec();
  if (spec == nullptr) {
    return Error(ErrorCode::kModelError, "No model is named.",
                 "Pass --panecheck_model=PROVIDER:MODEL, or call UseModel.");
  }
  if (spec != opened_model_) {
    PC_ASSIGN_OR_RETURN(agent_.model, spec->open());
    opened_model_ = spec;
    agent_.messages.clear();  // They are in the form of another provider.
  }
  return spec->name;
}

Answered Harness::Answer(const Question& question, const AgentProgram* program,
                         const Stage& stage) {
  const Tape& tape = *stage.tape;
  absl::Status ready = Enter(stage);
  if (Trimmed(question.prompt).empty()) ready.Update(Invalid("The prompt is empty."));
  if (tape.records()) ready.Update(tape.place().status());
  if (ready.ok()) ready = agent_.toolbox.Refresh(true);
  if (!ready.ok()) return {{}, ready};
  PassOnNotices(stage);
  stage.masks->Adopt(agent_.masks);
  if (tape.offline() ||
      (tape.replays() && (program != nullptr || !IsScripted(agent_.options.model)))) {
    if (program == nullptr) return AskRecording(agent_, question, stage);
    return AskRecording(
        agent_,
        {question.prompt, question.allowed_tools, INT_MAX, question.time_limit, std::nullopt},
        stage);
  }
  ready = CheckAllowed(question.allowed_tools, agent_.toolbox, "");
  for (const Toolbox::Server& server : agent_.toolbox.servers()) {
    ready.Update(
        CheckAllowed(server.description.spec().options.allowed_tools, agent_.toolbox, server.name));
  }
  if (!ready.ok()) return {{}, ready};
  if (program != nullptr) return AskProgram(agent_, *program, question, stage);
  const absl::StatusOr<std::string> model = OpenModel(stage);
  return model.ok() ? AskLive(agent_, *model, question, stage) : Answered{{}, model.status()};
}

Answered Harness::Ask(const std::string& prompt, const AskOptions& options,
                      const AgentProgram* program, const Stage& stage) {
  const AgentOptions& usual = agent_.options;
  Answered answered = Answer(
      {prompt, options.allowed_tools ? options.allowed_tools : usual.allowed_tools,
       options.max_rounds.value_or(usual.max_rounds), options.time_limit.value_or(usual.time_limit),
       options.max_tokens ? options.max_tokens : usual.max_tokens},
      program, stage);
  Trace& trace = answered.trace;
  if (usual.prices && trace.tokens) trace.cost = CostOf(*trace.tokens, *usual.prices);
  if (!answered.status.ok()) trace.errors.push_back(MessageOf(answered.status));
  return answered;
}

void Harness::NewConversation() {
  agent_.messages.clear();
  agent_.conversation = {};
}

void Harness::Restart(size_t servers) {
  NewConversation();
  opened_model_.reset();
  agent_.toolbox.Disconnect(servers);
}

}  // namespace panecheck::internal
