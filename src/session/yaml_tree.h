// A YAML document in which each value knows its line.
#ifndef PANECHECK_SRC_SESSION_YAML_TREE_H_
#define PANECHECK_SRC_SESSION_YAML_TREE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/json.h"

namespace panecheck::internal::session {

constexpr size_t kLargestSessionFile = size_t{4} << 20;

struct Node {
  enum Kind { kNull, kText, kList, kMap };

  Kind kind = kNull;
  int line = 0;       // 1-based. For a member of a map, the line of its key.
  std::string key;    // Set if the node is a member of a map.
  std::string text;   // As it was written: `1.0` stays "1.0".
  bool plain = true;  // Unquoted, so the text may be a number or a boolean.
  std::vector<Node> items;

  static Node Text(std::string text, int line);
  static Node Empty(Kind kind, int line);

  // A null node if there is no such member.
  const Node& operator[](std::string_view name) const;
  bool Has(std::string_view name) const { return (*this)[name].kind != kNull; }
  // Adds the member, or replaces it.
  Node& Set(std::string name, Node value);

  std::optional<int64_t> Integer() const;
  std::optional<double> Number() const;
  std::optional<bool> Flag() const;
  std::vector<std::string> Texts() const;
  Json ToJson() const;
};

// Aliases and merge keys are expanded, within limits on size and depth. An error begins with `name`
// and the line. `first_line` is the line of the file on which `text` starts.
absl::StatusOr<Node> ParseYaml(const std::string& text, const std::string& name,
                               int first_line = 1);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_YAML_TREE_H_
