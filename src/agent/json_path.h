#ifndef PANECHECK_SRC_AGENT_JSON_PATH_H_
#define PANECHECK_SRC_AGENT_JSON_PATH_H_

#include <vector>

#include "src/base/error.h"
#include "src/base/json.h"

namespace panecheck::internal {

// JSONPath without filters: `.name`, `['name']`, `[0]`, `[-1]`, `[0,2]`, `[1:5:2]`, `*` and `..`.
// The opening `$` may be left out, and then a member of that very name is taken first.
class JsonPath {
 public:
  static absl::StatusOr<JsonPath> Parse(std::string_view text);

  std::vector<const Json*> Select(const Json& root) const;
  // Whether it can never select more than one value.
  bool has_one_target() const;

 private:
  struct Slice {
    int64_t first;
    int64_t end;  // 0 is the end of the list.
    int64_t stride;
  };

  // With no name and no slice, it takes everything.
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
