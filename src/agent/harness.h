// Servers, a model and a recording, put together.
#ifndef PANECHECK_SRC_AGENT_HARNESS_H_
#define PANECHECK_SRC_AGENT_HARNESS_H_

#include "src/agent/loop.h"

namespace panecheck::internal {

class Harness {
 public:
  explicit Harness(AgentOptions options);

  AgentState& state() { return agent_; }

  absl::Status Connect(const McpServer& server, const Stage& stage);

  // With a program, that is the agent, and the model is not used.
  Answered Ask(const std::string& prompt, const AskOptions& options, const AgentProgram* program,
               const Stage& stage);

  void NewConversation();
  // Also begins a script anew, and ends all but the first so many servers.
  void Restart(size_t servers);

  // ---- requests.cc: without a model. They are recorded too, for an offline replay. ----

  absl::StatusOr<ToolCall> CallTool(const std::string& name, const Record& arguments,
                                    const RequestOptions& options, const Stage& stage);
  // The "tools", "resources" or "prompts" of all servers, each with a member "server".
  absl::StatusOr<Record> List(const std::string& kind, const RequestOptions& options,
                              const Stage& stage);
  // The result. Of several servers, each that may have it is asked until one does.
  absl::StatusOr<Record> Request(const std::string& method, const Record& params,
                                 const RequestOptions& options, const Stage& stage);
  absl::StatusOr<std::vector<Notification>> Notifications(const Stage& stage);

 private:
  absl::Status Enter(const Stage& stage);
  void PassOnNotices(const Stage& stage);
  absl::StatusOr<std::string> OpenModel(const Stage& stage);
  Answered Answer(const Question& question, const AgentProgram* program, const Stage& stage);

  // The recorded step that asked the same; null if there is none, unless that is an error.
  absl::StatusOr<Record> FindRequest(const Record& request, const Stage& stage);
  absl::StatusOr<Record> Taped(Record request, const Stage& stage,
                               const std::function<absl::StatusOr<Record>()>& live);

  AgentState agent_;
  std::weak_ptr<Tape> tape_;
  std::shared_ptr<const ModelSpec> opened_model_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_HARNESS_H_
