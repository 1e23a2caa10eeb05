// The variables of one run of a session.
#ifndef PANECHECK_SRC_SESSION_VARIABLE_SCOPE_H_
#define PANECHECK_SRC_SESSION_VARIABLE_SCOPE_H_

#include <set>

#include "src/agent/recording/masks.h"
#include "src/agent/recording/recording.h"
#include "src/base/environment.h"
#include "src/session/templates.h"
#include "src/session/test_plan.h"
#include "src/session/yaml_tree.h"

namespace panecheck::internal::session {

// Precedence, from lowest to highest: the environment, `given`, the file's variables, `overrides`,
// extracted values. Each of the file's variables is expanded once, on first use.
class VariableScope {
 public:
  // In a replay, random values come from `recording`. Paths and secrets are added to `masks`.
  VariableScope(const TemplateMap& variables, Variables given, Variables overrides,
                Recording* recording, Masks& masks);

  // An error names the line.
  absl::StatusOr<std::string> Expand(const Template& text);
  // Like Expand, but also accepts ${NAME}, which is common in API keys and commands.
  absl::StatusOr<std::string> ExpandSetting(const Template& text);
  absl::StatusOr<Variables> ExpandSettings(const TemplateMap& map);
  absl::StatusOr<Json> ExpandJson(const Node& value);
  // Expands a command into words. A variable may hold a whole command, or a path with spaces.
  absl::StatusOr<std::vector<std::string>> ExpandCommand(const Template& command);

  void Give(const std::string& name, const std::string& value) { given_[name] = value; }
  void Extract(const std::string& name, const std::string& value);
  // Saves the random values in the recording, if one is being recorded.
  void Finish();

 private:
  absl::StatusOr<std::optional<std::string>> Find(const std::string& name);
  std::string Keep(const std::string& helper, std::string fresh);
  void Mask(const std::string& name, const std::string& value, bool always);

  const TemplateMap& variables_;
  Variables given_;
  Variables known_;
  Recording* recording_;
  Masks& masks_;
  std::set<std::string> unfinished_;
  Json kept_ = Json::object();
  std::map<std::string, size_t> taken_;
  TemplateContext context_;
};

// Attaches `line` to the error, unless the error already has a line.
absl::Status AtLine(int line, const absl::Status& status);
// Returns the line attached to the error, or 0.
int LineOf(const absl::Status& status);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_VARIABLE_SCOPE_H_
