// What a test asks of its servers without a model.

#include "src/agent/harness.h"
#include "src/agent/recording/drift.h"
#include "src/agent/recording/steps.h"

namespace panecheck::internal {
namespace {

// Stands in a recording for what came between requests.
constexpr const char* kBetweenRequests = "notifications";
// A test that polls may take another number of looks than when it was recorded.
constexpr size_t kStepsSearched = 1000;

Record RequestStep(const std::string& method, const Record& params, const RequestOptions& options) {
  Record step = {{"step", "request"}, {"method", method}};
  if (!params.is_null()) step["params"] = params;
  if (!options.server.empty()) step["to"] = options.server;
  return step;
}

Record Subject(const Record& step) {
  return {At(step, "to"), At(step, "params"), At(step, "tool"), At(step, "arguments")};
}

}  // namespace

absl::StatusOr<Record> Harness::FindRequest(const Record& request, const Stage& stage) {
  Tape& tape = *stage.tape;
  if (tape.offline()) PC_RETURN_IF_ERROR(tape.Load());
  if (!tape.replays()) return OkRecord(nullptr);
  const size_t next = tape.Next("request");
  Record latest;
  for (size_t i = next - std::min(next, tape.offline() ? kStepsSearched : 0);
       i < std::min(tape.steps().size(), next + kStepsSearched); ++i) {
    const Record& step = tape.steps()[i];
    if (At(step, "method") != At(request, "method") || (tape.used(i) && !tape.offline())) continue;
    if (!agent_.rebinder.Matches(agent_.masks.Reveal(Subject(step)), Subject(request))) continue;
    latest = step;
    if (tape.used(i)) continue;
    tape.MarkUsed(i);
    break;
  }
  if (latest.is_null() && tape.offline()) {
    return tape.Drift(
        Cat("The recording has no such request, and offline there is no server to ask: ",
            Brief(request, 300), "."));
  }
  latest = agent_.masks.Reveal(std::move(latest));
  if (!tape.offline()) return OkRecord(std::move(latest));
  PC_RETURN_IF_ERROR(RestoreFiles(latest, tape));
  agent_.toolbox.Add(NotificationsFromRecord(At(latest, "notifications")));
  return OkRecord(std::move(latest));
}

absl::StatusOr<Record> Harness::Taped(Record request, const Stage& stage,
                                      const std::function<absl::StatusOr<Record>()>& live) {
  PC_RETURN_IF_ERROR(Enter(stage));
  Tape& tape = *stage.tape;
  PC_ASSIGN_OR_RETURN(const Record recorded, FindRequest(request, stage));
  if (tape.offline()) {
    if (recorded.contains("error"))
      return Error(ErrorCode::kProtocolError, StringOf(At(recorded, "error", "message")));
    return OkRecord(At(recorded, "result"));
  }
  absl::StatusOr<Record> result = live();
  const std::vector<Notification> notifications = agent_.toolbox.Gather();
  PassOnNotices(stage);
  if (result.ok() && !recorded.is_null())
    agent_.rebinder.Learn(StringOf(request["method"]), At(recorded, "result"), *result);
  if (!tape.records() || !(result.ok() || CodeOf(result.status()) == ErrorCode::kProtocolError))
    return result;
  if (result.ok()) StoreFiles(request["result"] = *result, tape);
  if (!result.ok()) request["error"]["message"] = MessageOf(result.status());
  if (!notifications.empty()) request["notifications"] = NotificationsToRecord(notifications);
  tape.Add(agent_.masks.Hide(std::move(request)));
  return result;
}

absl::StatusOr<ToolCall> Harness::CallTool(const std::string& name, const Record& arguments,
                                           const RequestOptions& options, const Stage& stage) {
  PC_RETURN_IF_ERROR(Enter(stage));
  Tape& tape = *stage.tape;
  Record request;
  Record recorded;
  if (tape.records() || tape.offline() || !tape.steps().empty()) {
    request = RequestStep("tools/call", nullptr, options);
    request["tool"] = name;
    request["arguments"] = arguments.is_null() ? Record::object() : arguments;
    PC_ASSIGN_OR_RETURN(recorded, FindRequest(request, stage));
  }
  if (tape.offline()) {
    ToolCall call = CallFromRecord(recorded);
    for (const Notification& notification : call.notifications) {
      if (notification.method == "notifications/progress" && options.on_progress &&
          !options.on_progress(notification))
        break;
    }
    return call;
  }
  PC_ASSIGN_OR_RETURN(Performed performed, agent_.toolbox.CallForTest(name, arguments, options));
  PassOnNotices(stage);
  // The test itself judges this result. It is compared only for the values that prompts may repeat.
  if (!recorded.is_null())
    PC_RETURN_IF_ERROR(
        ResultChange(CallFromRecord(recorded), performed.call, {}, agent_.rebinder).status());
  if (tape.records()) {
    Record step = CallToRecord(performed, tape);
    step.update(request);
    tape.Add(agent_.masks.Hide(std::move(step)));
  }
  return std::move(performed.call);
}

absl::StatusOr<Record> Harness::List(const std::string& kind, const RequestOptions& options,
                                     const Stage& stage) {
  const std::string method = kind + "/list";
  return Taped(RequestStep(method, nullptr, options), stage, [&]() -> absl::StatusOr<Record> {
    PC_ASSIGN_OR_RETURN(const auto servers, agent_.toolbox.Named(options.server));
    Record all = Record::array();
    for (const Toolbox::Server* server : servers) {
      if (!server->client->Offers(kind)) continue;
      PC_ASSIGN_OR_RETURN(
          Record items,
          server->client->List(method, kind, Deadline(options.timeout.value_or(server->patience))));
      for (Record& item : items) {
        if (!item.is_object()) continue;
        item["server"] = server->name;
        all.push_back(std::move(item));
      }
    }
    return OkRecord(std::move(all));
  });
}

absl::StatusOr<Record> Harness::Request(const std::string& method, const Record& params,
                                        const RequestOptions& options, const Stage& stage) {
  return Taped(RequestStep(method, params, options), stage, [&]() -> absl::StatusOr<Record> {
    PC_ASSIGN_OR_RETURN(const auto servers, agent_.toolbox.Named(options.server));
    const std::string kind = method.substr(0, method.find('/'));
    if (servers.size() > 1 && kind != "resources" && kind != "prompts") {
      return Invalid("Several servers are connected.", R"(Say which is meant: {.server = "NAME"})");
    }
    absl::Status refusal = Error(ErrorCode::kProtocolError, Cat("No server has ", kind, "."));
    for (const Toolbox::Server* server : servers) {
      Client& client = *server->client;
      if (servers.size() > 1 && !client.Offers(kind)) continue;
      const Deadline deadline(options.timeout.value_or(server->patience));
      if (method == "resources/subscribe") {
        refusal = client.Subscribe(StringOf(At(params, "uri")), deadline);
        if (refusal.ok()) return OkRecord(Record::object());
        continue;
      }
      PC_ASSIGN_OR_RETURN(Reply reply, client.Request(method, params, deadline));
      if (reply.error.is_null()) return OkRecord(std::move(reply.result));
      refusal = client.Refused(method, reply.error);
    }
    return refusal;
  });
}

absl::StatusOr<std::vector<Notification>> Harness::Notifications(const Stage& stage) {
  Tape& tape = *stage.tape;
  if (tape.offline()) PC_RETURN_IF_ERROR(tape.Load());
  if (tape.replays()) {
    const size_t next = tape.Next("request");
    if (next < tape.steps().size() && At(tape.steps()[next], "method") == kBetweenRequests) {
      tape.MarkUsed(next);
      if (tape.offline())
        agent_.toolbox.Add(
            NotificationsFromRecord(At(agent_.masks.Reveal(tape.steps()[next]), "notifications")));
    }
  }
  for (const Toolbox::Server& server : agent_.toolbox.servers()) {
    if (server.client != nullptr) PC_RETURN_IF_ERROR(server.client->Poll());
  }
  agent_.toolbox.GatherStrays();
  if (std::vector<Notification> fresh = agent_.toolbox.TakeStrays();
      tape.records() && !fresh.empty()) {
    Record step = RequestStep(kBetweenRequests, nullptr, {});
    step["notifications"] = NotificationsToRecord(fresh);
    tape.Add(agent_.masks.Hide(std::move(step)));
  }
  return agent_.toolbox.notifications();
}

}  // namespace panecheck::internal
