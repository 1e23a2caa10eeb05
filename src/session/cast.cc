#include "src/session/cast.h"

#include "src/agent/models/model_client.h"

namespace panecheck::internal::session {
namespace {

absl::StatusOr<std::string> ProviderName(const Node& provider, bool has_url) {
  const std::string& type = provider["type"].text;
  const bool chat = provider.Has("api") ? provider["api"].text == "chat" : has_url;
  if (type == "OPENAI" || type == "AZURE") return AsciiLower(type) + (chat ? "-chat" : "");
  if (type == "GOOGLE") return "gemini";
  if (type == "GROQ" || type == "ANTHROPIC") return AsciiLower(type);
  return Error(ErrorCode::kUnsupported,
               Cat("The provider ", Quote(provider["name"].text), " is of the type ", type,
                   ", which panecheck cannot run live."),
               "Name another with --provider, or with PANECHECK_MODEL.");
}

absl::StatusOr<std::unique_ptr<ModelClient>> OpenProvider(const Node& provider, Scope& scope) {
  PC_RETURN_IF_ERROR(ProviderName(provider, false).status());
  ProviderOptions options;
  options.entra = provider["auth_type"].text == "entra_id";
  PC_ASSIGN_OR_RETURN(const std::string model, scope.ExpandSetting(provider["model"]));
  PC_ASSIGN_OR_RETURN(options.base_url, scope.ExpandSetting(provider["baseUrl"]));
  PC_ASSIGN_OR_RETURN(options.api_version, scope.ExpandSetting(provider["version"]));
  PC_ASSIGN_OR_RETURN(options.api_key,
                      scope.ExpandSetting(options.entra ? Node() : provider["token"]));
  options.requests_per_minute =
      static_cast<int>(provider["rate_limits"]["rpm"].Integer().value_or(0));
  options.tokens_per_minute = provider["rate_limits"]["tpm"].Integer().value_or(0);
  const Node& retry = provider["retry"];
  options.max_retries = retry["retry_on_429"].Flag().value_or(true)
                            ? static_cast<int>(retry["max_retries"].Integer().value_or(3))
                            : 0;
  PC_ASSIGN_OR_RETURN(const std::string name, ProviderName(provider, !options.base_url.empty()));
  PC_ASSIGN_OR_RETURN(const Model named, ModelNamed(Cat(name, ":", model), options));
  return named.spec()->open();
}

}  // namespace

Model ModelOf(const Node& provider, Scope& scope) {
  if (provider.kind == Node::kNull) return {};
  const auto open = [&provider, &scope]() -> absl::StatusOr<std::unique_ptr<ModelClient>> {
    auto client = OpenProvider(provider, scope);
    if (!client.ok()) return AtLine(provider.line, client.status());
    return client;
  };
  return Model(std::make_shared<ModelSpec>(
      ModelSpec{Cat(AsciiLower(provider["type"].text), ":", provider["model"].text), open}));
}

absl::StatusOr<Variables> ExpandMap(const Node& map, Scope& scope) {
  Variables values;
  for (const Node& member : map.items) {
    PC_ASSIGN_OR_RETURN(values[member.key], scope.ExpandSetting(member));
  }
  return values;
}

// A variable may hold a whole command, or a path with a space in it.
absl::StatusOr<std::vector<std::string>> ExpandCommand(const Node& command, Scope& scope) {
  PC_ASSIGN_OR_RETURN(const std::string line, scope.ExpandSetting(command));
  if (NamesAPath(line) && Exists(line) && !IsFolder(line)) return std::vector{line};
  std::optional<std::vector<std::string>> words = SplitWords(line);
  if (words && !words->empty()) return *std::move(words);
  return AtLine(command.line,
                Invalid(words ? "The command is empty." : "A quote in the command is not closed."));
}

absl::StatusOr<McpServer> RemoteServer(const Node& server, Scope& scope, const Variables& desktop,
                                       ServerOptions options) {
  if (server["type"].text != "stdio") {
    PC_ASSIGN_OR_RETURN(std::string url, scope.ExpandSetting(server["url"]));
    PC_ASSIGN_OR_RETURN(options.headers, ExpandMap(server["headers"], scope));
    return (server["type"].text == "sse" ? SseServer : HttpServer)(std::move(url),
                                                                   std::move(options));
  }
  PC_ASSIGN_OR_RETURN(std::vector<std::string> command, ExpandCommand(server["command"], scope));
  for (const Node& argument : server["args"].items) {
    PC_ASSIGN_OR_RETURN(std::string word, scope.ExpandSetting(argument));
    command.push_back(std::move(word));
  }
  PC_ASSIGN_OR_RETURN(options.environment, ExpandMap(server["env"], scope));
  options.environment.insert(desktop.begin(), desktop.end());
  PC_ASSIGN_OR_RETURN(options.working_folder, scope.ExpandSetting(server["working_dir"]));
  options.ignore_noise = server["ignore_noise"].Flag().value_or(false);
  return StdioServer(std::move(command), std::move(options));
}

}  // namespace panecheck::internal::session
