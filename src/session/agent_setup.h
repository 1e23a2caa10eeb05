// A file's providers, servers and skills, as what a harness takes.
#ifndef PANECHECK_SRC_SESSION_AGENT_SETUP_H_
#define PANECHECK_SRC_SESSION_AGENT_SETUP_H_

#include "panecheck/model.h"
#include "src/session/session_file.h"
#include "src/session/variable_scope.h"

namespace panecheck::internal::session {

// `name` is one of the file's providers, PROVIDER:MODEL, or empty for no model. A provider's
// variables are needed only once the model is asked, so `scope` must last until then.
absl::StatusOr<Model> ModelCalled(const std::string& name, const TestPlan& plan,
                                  VariableScope& scope);

// Of the types stdio, sse and http. `desktop` is added to a program's environment.
absl::StatusOr<McpServer> RemoteServer(const ServerConfig& server, VariableScope& scope,
                                       const Variables& desktop, ServerOptions options);

// cli_server.cc: a program as one tool.
absl::StatusOr<McpServer> CommandServer(const ServerConfig& server, VariableScope& scope,
                                        Millis timeout, ServerOptions options);

struct Skill {
  Path folder;
  std::string text;
  std::optional<McpServer> references;
};

// skill.cc: a relative path is looked for beside `file`, and then in the working folder.
absl::StatusOr<Skill> LoadSkill(const std::string& path, const Path& file);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_AGENT_SETUP_H_
