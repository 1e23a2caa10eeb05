// A server in this process.

#include <deque>
#include <set>

#include "src/mcp/server.h"

namespace panecheck {
namespace internal {
namespace {

class LocalTransport : public Transport {
 public:
  explicit LocalTransport(std::shared_ptr<Server> server) : server_(std::move(server)) {}

  absl::Status Send(const Json& message, const Headers& /*mirrored*/,
                    const Deadline& deadline) override {
    const auto deliver = [this](const Json& sent) { messages_.push_back(sent); };
    Json response = server_->Finish(server_->Accept(message, ""), deliver, deadline.remaining());
    if (!response.is_null()) messages_.push_back(std::move(response));
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<Incoming>> Receive(const Deadline& /*deadline*/) override {
    if (messages_.empty()) return std::nullopt;
    Incoming incoming = {std::move(messages_.front())};
    messages_.pop_front();
    return std::make_optional(std::move(incoming));
  }

 private:
  std::shared_ptr<Server> server_;
  std::deque<Json> messages_;
};

}  // namespace

std::unique_ptr<Transport> ConnectLocally(std::shared_ptr<Server> server) {
  return std::make_unique<LocalTransport>(std::move(server));
}

}  // namespace internal

McpServer LocalServer(std::vector<Tool> tools, ServerOptions options) {
  using internal::ServerSpec;
  const auto spec =
      std::make_shared<ServerSpec>(ServerSpec{ServerSpec::kLocal, std::move(options)});
  spec->url = "local";
  spec->open = [tools =
                    std::move(tools)]() -> absl::StatusOr<std::unique_ptr<internal::Transport>> {
    std::vector<internal::ServedTool> served;
    std::set<std::string> names;
    for (const Tool& tool : tools) {
      if (tool.name.empty() || tool.run == nullptr || !names.insert(tool.name).second) {
        return internal::Invalid(internal::Cat("Its tool ", served.size() + 1,
                                               " needs a function, and a name of its own."));
      }
      served.push_back(internal::Served(tool));
    }
    return ConnectLocally(std::make_shared<internal::Server>(
        internal::Json{{"name", "local"}, {"version", "1"}}, std::move(served)));
  };
  return McpServer(spec);
}

}  // namespace panecheck
