// Combines MCP servers, a model and a recording.
#ifndef PANECHECK_SRC_AGENT_HARNESS_H_
#define PANECHECK_SRC_AGENT_HARNESS_H_

#include "src/agent/loop.h"

namespace panecheck::internal {

class Harness {
 public:
  explicit Harness(AgentOptions options);

  AgentState& state() { return agent_; }

  absl::Status Connect(const McpServer& server, const RunContext& run_context);

  // If `program` is not null, it acts as the agent and the model is not used.
  AskResult Ask(const std::string& prompt, const AskOptions& options, const AgentProgram* program,
                const RunContext& run_context);

  void NewConversation();
  // Starts a new conversation, restarts a scripted model, and keeps only the first `servers`.
  void Restart(size_t servers);

  // ---- requests.cc: requests without a model. They are recorded too, for offline replay. ----

  absl::StatusOr<ToolCall> CallTool(const std::string& name, const Json& arguments,
                                    const RequestOptions& options, const RunContext& run_context);
  // The "tools", "resources" or "prompts" of all servers, each with a member "server".
  absl::StatusOr<Json> List(const std::string& kind, const RequestOptions& options,
                            const RunContext& run_context);
  // Returns the result. With several servers, tries each suitable server until one succeeds.
  absl::StatusOr<Json> Request(const std::string& method, const Json& params,
                               const RequestOptions& options, const RunContext& run_context);
  absl::StatusOr<std::vector<Notification>> Notifications(const RunContext& run_context);

 private:
  absl::Status Enter(const RunContext& run_context);
  void PassOnNotices(const RunContext& run_context);
  absl::StatusOr<std::string> OpenModel(const RunContext& run_context);
  AskResult Answer(const Question& question, const AgentProgram* program,
                   const RunContext& run_context);

  // Returns the recorded step for the same request. If there is none: null, or an error offline.
  absl::StatusOr<Json> FindRequest(const Json& request, const RunContext& run_context);
  absl::StatusOr<Json> Recorded(Json request, const RunContext& run_context,
                                const std::function<absl::StatusOr<Json>()>& live);

  AgentState agent_;
  std::weak_ptr<Recording> recording_;
  std::shared_ptr<const ModelSpec> opened_model_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_HARNESS_H_
