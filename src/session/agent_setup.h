// Converts a session file's providers, servers and skills to the objects that a harness takes.
#ifndef PANECHECK_SRC_SESSION_AGENT_SETUP_H_
#define PANECHECK_SRC_SESSION_AGENT_SETUP_H_

#include "panecheck/model.h"
#include "src/session/session_file.h"
#include "src/session/variable_scope.h"

namespace panecheck::internal::session {

// `name` is one of the file's providers, PROVIDER:MODEL, or empty for no model. A provider's
// variables are expanded when the model is first used, so `scope` must live until then.
absl::StatusOr<Model> ModelCalled(const std::string& name, const TestPlan& plan,
                                  VariableScope& scope);

// Creates a stdio, sse or http server. `desktop` is added to a stdio server's environment.
absl::StatusOr<McpServer> RemoteServer(const ServerConfig& server, VariableScope& scope,
                                       const Variables& desktop, ServerOptions options);

// cli_server.cc: creates a server that offers a command-line program as one tool.
absl::StatusOr<McpServer> CommandServer(const ServerConfig& server, VariableScope& scope,
                                        Millis timeout, ServerOptions options);

struct Skill {
  Path folder;
  std::string text;
  std::optional<McpServer> references;
};

// skill.cc: looks for a relative `path` beside `file` first, and then in the working folder.
absl::StatusOr<Skill> LoadSkill(const std::string& path, const Path& file);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_AGENT_SETUP_H_
