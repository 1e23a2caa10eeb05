// The servers of one harness, and their tools under names that do not clash.
#ifndef PANECHECK_SRC_AGENT_TOOL_REGISTRY_H_
#define PANECHECK_SRC_AGENT_TOOL_REGISTRY_H_

#include <memory>
#include <string>
#include <vector>

#include "panecheck/agent_options.h"
#include "src/agent/outcomes.h"
#include "src/mcp/client.h"

namespace panecheck::internal {

struct Offer {
  ToolInfo info;
  size_t server = 0;
  std::string name;       // With its server's in front, if another server has the same tool.
  std::string wire_name;  // The same in the characters that every provider takes.
  bool allowed = true;    // By its server's options.
};

// A call, and what the server sent; or nothing, if it was not asked.
struct CompletedCall {
  ToolCall call;
  Reply reply = {};
};

class ToolRegistry {
 public:
  struct Server {
    McpServer description;
    std::string name;
    Millis wait_limit;
    std::unique_ptr<Client> client;  // Null when the servers are replayed too.
  };

  absl::Status Connect(const McpServer& description, Millis wait_limit, bool really);
  // How long each server's answers may take from now on.
  void SetTimeout(Millis wait_limit) {
    for (Server& server : servers_) server.wait_limit = wait_limit;
  }
  // Ends all but the first so many.
  void Disconnect(size_t kept);
  const std::vector<Server>& servers() const { return servers_; }

  // Those called `name`, or all for an empty one. It is an error if there is none.
  absl::StatusOr<std::vector<const Server*>> Named(const std::string& name) const;

  // Lists the tools if `again`, or if they may have changed.
  absl::Status Refresh(bool again);
  const std::vector<Offer>& offers() const { return offers_; }

  // For a model, or a recording of one. A tool that is not among `allowed`, and arguments that do
  // not fit, are errors in the call that never reach the server.
  absl::StatusOr<CompletedCall> CallForModel(const std::string& name, const Json& arguments,
                                             const std::optional<std::vector<std::string>>& allowed,
                                             const Deadline& deadline, bool check_schema = true);
  // For a test, which may want to know how the server itself takes a bad call.
  absl::StatusOr<CompletedCall> CallForTest(const std::string& name, const Json& arguments,
                                            const RequestOptions& options);

  // Moves what the servers have sent into notifications(), and returns the new ones.
  std::vector<Notification> Gather();
  // The same for what came outside any request. These are also kept until they are taken.
  void GatherStrays();
  std::vector<Notification> TakeStrays() { return std::exchange(strays_, {}); }
  void Add(const std::vector<Notification>& notifications);
  const std::vector<Notification>& notifications() const { return notifications_; }

  absl::Status SetPatterns(const ErrorPatterns& patterns) { return judge_.Use(patterns); }

 private:
  absl::StatusOr<CompletedCall> Send(size_t server, ToolCall call, const Offer* offer,
                                     const Deadline& deadline, const ProgressHandler& on_progress);

  std::vector<Server> servers_;
  std::vector<Offer> offers_;
  bool stale_ = true;
  std::vector<Notification> notifications_;
  std::vector<Notification> strays_;
  ResultJudge judge_;
};

bool IsAllowed(const Offer& offer, const std::optional<std::vector<std::string>>& allowed);

// Sets the result, the content and the rest from what a server sent, and the outcome to a success
// or an execution error.
void TakeReply(const Reply& reply, ToolCall& call);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_TOOL_REGISTRY_H_
