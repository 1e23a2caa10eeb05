#include "src/driver/optional_states.h"

#include <algorithm>
#include <array>

#include "src/driver/roles.h"
#include "src/driver/tree_text.h"

namespace panecheck::internal {

bool CanHave(const Element& element, OptionalState state) {
  const ElementState& now = element.state;
  const auto is_one_of = [&](std::initializer_list<Role> roles) {
    return InfoOf(now.role).kind == RoleKind::kItem || now.role == Role::kCustom ||
           now.role == Role::kMenuItem ||
           std::find(roles.begin(), roles.end(), now.role) != roles.end();
  };
  switch (state) {
    case OptionalState::kChecked:
      return now.checked || now.mixed ||
             (now.role != Role::kTabItem && !element.push_button &&
              is_one_of({Role::kButton, Role::kCheckBox, Role::kRadioButton}));
    case OptionalState::kSelected:
      return now.selected ||
             is_one_of({Role::kGroup, Role::kHeaderItem, Role::kImage, Role::kPane});
    case OptionalState::kExpanded:
      return now.expanded || is_one_of({Role::kButton, Role::kComboBox, Role::kGroup,
                                        Role::kHyperlink, Role::kMenu, Role::kPane});
    case OptionalState::kEnabled:
      return !now.enabled || !element.always_enabled;
    case OptionalState::kValue:
      break;
  }
  // A progress bar has no value while its progress is unknown.
  return now.value.has_value() || now.role == Role::kProgressBar;
}

absl::Status RequireState(const Element& element, OptionalState state) {
  constexpr std::array kLacks = {
      "cannot be checked", "cannot be selected", "cannot be expanded", "has no numeric value",
      "does not report whether it is enabled, as Qt Quick does only in later versions"};
  if (CanHave(element, state)) return absl::OkStatus();
  const bool confused =
      (state == OptionalState::kSelected && element.state.role == Role::kRadioButton) ||
      (state == OptionalState::kChecked && element.state.role == Role::kTabItem);
  return Error(ErrorCode::kElementNotReady,
               Cat("The ", NameOf(element.state), " ", kLacks.at(static_cast<size_t>(state)), "."),
               confused ? "A radio button is checked, and a tab is selected." : "");
}

}  // namespace panecheck::internal
