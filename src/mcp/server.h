// An MCP server of tools, for both eras of the protocol and any transport.
#ifndef PANECHECK_SRC_MCP_SERVER_H_
#define PANECHECK_SRC_MCP_SERVER_H_

#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "src/mcp/transport.h"

namespace panecheck::internal {

constexpr size_t kLargestRequest = size_t{4} << 20;

struct CallContext {
  // Ends early if the call is cancelled.
  Deadline deadline;
  std::function<void(double done, double total)> progress;
  // Tools run one at a time. One that waits calls this, to let the others have their turn.
  std::function<void()> yield;
};

struct ServedTool {
  Json listing;  // As tools/list gives it.
  std::function<ToolResult(const Json& arguments, const CallContext& context)> run;
};

// It takes what is unambiguous, and refuses other arguments that do not fit the tool's schema.
ServedTool Served(Tool tool);

// Both may be called from any thread, also while a tool runs.
struct ServedResources {
  // The result of resources/list for a cursor, which is empty at first.
  std::function<absl::StatusOr<Json>(const std::string& cursor)> list;
  // The contents of one; null if there is none.
  std::function<absl::StatusOr<Json>(const std::string& uri)> read;
};

// May be used from several threads.
class Server {
 public:
  struct Call;
  // What a message has led to: a response, a call that is yet to run, or nothing.
  struct Accepted {
    Json response;
    std::shared_ptr<Call> call = nullptr;
  };
  using Notify = std::function<void(const Json&)>;

  Server(Json identity, std::vector<ServedTool> tools, ServedResources resources = {});

  // Never waits. Calls run in the order in which they were accepted, so each must be finished.
  // `peer` tells clients apart, whose ids may be the same.
  Accepted Accept(const Json& message, const std::string& peer);
  // Gives the response; or null, if there is none or the call was cancelled.
  Json Finish(Accepted accepted, const Notify& notify, Millis limit = Millis::max());
  // Both in one, and also for a batch.
  Json Handle(const Json& message, const std::string& peer, const Notify& notify);

  void Cancel(Call& call);
  // A null id stands for all of the peer's calls.
  void Cancel(const std::string& peer, const Json& id);

 private:
  Json Describe(bool stateless, const Json& params) const;
  Accepted AcceptCall(const Json& request, const std::string& peer, bool stateless);
  Json AboutResources(const Json& request, bool stateless) const;
  void AwaitTurn(Call& call, std::unique_lock<std::mutex>& lock);

  Json identity_;
  std::vector<ServedTool> tools_;
  ServedResources resources_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Call*> queue_;  // The first has its turn.
};

// Whether a request is of the era without a handshake.
bool IsStateless(const Json& request);

// local_transport.cc: runs each call on the caller's thread.
std::unique_ptr<Transport> ConnectLocally(std::shared_ptr<Server> server);

// stdio_server.cc: serves standard input and output until the input ends and all calls are
// answered. Whatever else this process prints then goes to standard error.
void ServeStdio(Server& server);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_SERVER_H_
