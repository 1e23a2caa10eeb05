// One tool, as data. Its schema, the checks of its arguments, the choice of its action and its part
// of the reference page all come from this. Every word here is paid for in each of a model's turns.
#ifndef PANECHECK_SRC_TOOLS_DEFINITION_H_
#define PANECHECK_SRC_TOOLS_DEFINITION_H_

#include <string>
#include <vector>

#include "src/base/loose_json.h"

namespace panecheck::internal::tools {

class Call;

struct Parameter {
  enum Type { kString, kInteger, kBoolean };

  std::string name;
  Type type;
  std::string description = {};
  std::vector<std::string> choices = {};
  // Checked, but not told to the model.
  int least = -1'000'000;
  int most = 1'000'000;
};

struct Action {
  std::string name;  // Empty if the tool does only one thing.
  absl::Status (*run)(Call& call);
  std::vector<std::string> needs = {};
  std::vector<std::string> takes = {};  // Further parameters that matter.
  std::string gives = {};               // For the reference page.
};

struct Definition {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;  // Without `action`.
  std::vector<Action> actions;
  bool first_action_is_default = false;
  bool read_only = false;
};

// As tools/list gives it.
Record ListingOf(const Definition& tool);

// Makes `arguments` plain, and finds the action. An error says how to correct them.
absl::StatusOr<const Action*> Prepare(const Definition& tool, const Record& schema,
                                      Record& arguments);

std::string ReferenceOf(const Definition& tool);

Definition AppTool();
Definition WindowTool();
Definition FindTool();
Definition ClickTool();
Definition TypeTool();
Definition ReadTool();
Definition FileTool();
Definition KeyboardTool();
Definition MouseTool();
Definition ScreenshotTool();

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_DEFINITION_H_
