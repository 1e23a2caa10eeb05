#ifndef PANECHECK_SRC_AGENT_JSON_PATH_H_
#define PANECHECK_SRC_AGENT_JSON_PATH_H_

#include <vector>

#include "src/base/error.h"
#include "src/base/loose_json.h"

namespace panecheck::internal {

// JSONPath without filters, slices and unions: `.name`, `['name']`, `[0]`, `[-1]`, `*` and `..`.
// The opening `$` may be left out, and then a member of that very name is taken first.
class JsonPath {
 public:
  static absl::StatusOr<JsonPath> Parse(std::string_view text);

  std::vector<const Record*> Select(const Record& root) const;

 private:
  struct Step {
    bool at_any_depth = false;
    std::optional<std::string> name;
    std::optional<int64_t> index;  // With neither, it takes everything.
  };

  static bool ParseBracket(std::string_view& rest, Step& step);
  static void Apply(const Step& step, const Record& value, std::vector<const Record*>& out);

  std::optional<std::string> literal_;
  std::vector<Step> steps_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_JSON_PATH_H_
