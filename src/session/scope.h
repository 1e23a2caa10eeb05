// The variables of one run of a session.
#ifndef PANECHECK_SRC_SESSION_SCOPE_H_
#define PANECHECK_SRC_SESSION_SCOPE_H_

#include <set>

#include "src/agent/recording/masks.h"
#include "src/agent/recording/tape.h"
#include "src/base/environment.h"
#include "src/session/templates.h"
#include "src/session/yaml_tree.h"

namespace panecheck::internal::session {

// From the weakest to the strongest: the environment, `given`, the file's variables, `overrides`,
// and what is extracted. Each of the file's is worked out once, when it is first used.
class Scope {
 public:
  // Random values come from the tape if it replays. Paths and secrets are told to `masks`.
  Scope(const Node& variables, Variables given, Variables overrides, Tape* tape, Masks& masks);

  // An error names the line.
  absl::StatusOr<std::string> Expand(const Node& text);
  // Also takes ${NAME}, as people write it for keys and commands.
  absl::StatusOr<std::string> ExpandSetting(const Node& text);
  absl::StatusOr<Record> ExpandJson(const Node& value);

  void Give(const std::string& name, const std::string& value) { given_[name] = value; }
  void Extract(const std::string& name, const std::string& value);
  // Adds the random values to a tape that records.
  void Finish();

 private:
  absl::StatusOr<std::optional<std::string>> Find(const std::string& name);
  std::string Keep(const std::string& helper, std::string fresh);
  void Mask(const std::string& name, const std::string& value, bool always);

  const Node& variables_;
  Variables given_;
  Variables known_;
  Tape* tape_;
  Masks& masks_;
  std::set<std::string> unfinished_;
  Record kept_ = Record::object();
  std::map<std::string, size_t> taken_;
  TemplateContext context_;
};

// The same error, carrying its line unless it has one.
absl::Status AtLine(int line, const absl::Status& status);
// 0 if it has none.
int LineOf(const absl::Status& status);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_SCOPE_H_
