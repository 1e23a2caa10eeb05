#include "src/mcp/transport.h"

#include "src/base/files.h"
#include "src/mcp/http_client.h"

namespace panecheck {

using internal::ServerSpec;

McpServer StdioServer(std::vector<std::string> command, ServerOptions options) {
  return McpServer(std::make_shared<ServerSpec>(
      ServerSpec{ServerSpec::kStdio, std::move(options), std::move(command)}));
}

McpServer HttpServer(std::string url, ServerOptions options) {
  return McpServer(std::make_shared<ServerSpec>(
      ServerSpec{ServerSpec::kHttp, std::move(options), {}, std::move(url)}));
}

McpServer SseServer(std::string url, ServerOptions options) {
  return McpServer(std::make_shared<ServerSpec>(
      ServerSpec{ServerSpec::kSse, std::move(options), {}, std::move(url)}));
}

namespace internal {

std::string ServerSpec::Label() const {
  if (!options.name.empty()) return options.name;
  return command.empty() ? UrlForDisplay(url) : Path(command[0]).filename().string();
}

std::vector<Json> ParseMessages(std::string_view text) {
  std::vector<Json> messages;
  if (std::optional<Json> parsed = ParseJson(text); parsed && parsed->is_array()) {
    messages = ItemsOf(*parsed);
  } else if (parsed) {
    messages.push_back(*std::move(parsed));
  }
  for (const Json& message : messages) {
    if (At(message, "jsonrpc") != "2.0") return {};
  }
  return messages;
}

}  // namespace internal
}  // namespace panecheck
