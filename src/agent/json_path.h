#ifndef PANECHECK_SRC_AGENT_JSON_PATH_H_
#define PANECHECK_SRC_AGENT_JSON_PATH_H_

#include <vector>

#include "src/base/error.h"
#include "src/base/json.h"

namespace panecheck::internal {

// JSONPath without filters: `.name`, `['name']`, `[0]`, `[-1]`, `[0,2]`, `[1:5:2]`, `*` and `..`.
// The leading `$` is optional. Without it, the whole text is first tried as one member name.
class JsonPath {
 public:
  static absl::StatusOr<JsonPath> Parse(std::string_view text);

  std::vector<const Json*> Select(const Json& root) const;
  // Whether the path always selects at most one value.
  bool has_one_target() const;

 private:
  struct Slice {
    int64_t first;
    int64_t end;  // 0 is the end of the list.
    int64_t stride;
  };

  // A step with no names and no slice selects every child.
  struct Step {
    bool at_any_depth = false;
    std::vector<std::string> names;  // In a list, these are indexes.
    std::optional<Slice> slice;
  };

  static bool ParseBracket(std::string_view& rest, Step& step);
  static void Apply(const Step& step, const Json& value, std::vector<const Json*>& out);

  std::optional<std::string> literal_;
  std::vector<Step> steps_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_JSON_PATH_H_
