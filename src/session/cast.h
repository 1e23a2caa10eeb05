// A file's providers, servers and skills, as what a harness takes.
#ifndef PANECHECK_SRC_SESSION_CAST_H_
#define PANECHECK_SRC_SESSION_CAST_H_

#include "panecheck/model.h"
#include "src/session/session_file.h"
#include "src/session/world.h"

namespace panecheck::internal::session {

// Its variables are needed only once the model is asked. `scope` must last until then.
Model ModelOf(const Node& provider, Scope& scope);

// Of the types stdio, sse and http. `desktop` is added to a program's environment.
absl::StatusOr<McpServer> RemoteServer(const Node& server, Scope& scope, const Variables& desktop,
                                       ServerOptions options);

// cli_server.cc: a program as one tool.
absl::StatusOr<McpServer> CommandServer(const Node& server, Scope& scope, Millis timeout,
                                        ServerOptions options);

struct Skill {
  Path folder;
  std::string text;
  std::optional<McpServer> references;
};

// skill.cc: a relative path is looked for beside `file`, and then in the working folder.
absl::StatusOr<Skill> LoadSkill(const std::string& path, const Path& file);

// A server's `env`, `args` and the like.
absl::StatusOr<Variables> ExpandMap(const Node& map, Scope& scope);
absl::StatusOr<std::vector<std::string>> ExpandCommand(const Node& command, Scope& scope);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_CAST_H_
