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

// From the weakest to the strongest: the environment, `given`, the file's variables, `overrides`,
// and what is extracted. Each of the file's is worked out once, when it is first used.
class VariableScope {
 public:
  // Random values come from the tape if it replays. Paths and secrets are told to `masks`.
  VariableScope(const TemplateMap& variables, Variables given, Variables overrides,
                Recording* recording, Masks& masks);

  // An error names the line.
  absl::StatusOr<std::string> Expand(const Template& text);
  // Also takes ${NAME}, as people write it for keys and commands.
  absl::StatusOr<std::string> ExpandSetting(const Template& text);
  absl::StatusOr<Variables> ExpandSettings(const TemplateMap& map);
  absl::StatusOr<Json> ExpandJson(const Node& value);
  // A command line as its words. A variable may hold a whole command, or a path with a space in it.
  absl::StatusOr<std::vector<std::string>> ExpandCommand(const Template& command);

  void Give(const std::string& name, const std::string& value) { given_[name] = value; }
  void Extract(const std::string& name, const std::string& value);
  // Adds the random values to a tape that records.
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

// The same error, carrying its line unless it has one.
absl::Status AtLine(int line, const absl::Status& status);
// 0 if it has none.
int LineOf(const absl::Status& status);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_VARIABLE_SCOPE_H_
