#include "src/driver/roles.h"

#include <array>
#include <ostream>
#include "src/base/text.h"

namespace panecheck {
namespace internal {

const RoleInfo& InfoOf(Role role) {
  using Kind = RoleKind;
  static constexpr std::array<RoleInfo, static_cast<size_t>(Role::kWindow) + 1> kRoles = {{
      {"Button", Kind::kOther, true},
      {"Calendar"},
      {"CheckBox", Kind::kOther, true},
      {"ComboBox", Kind::kField},
      {"Custom"},
      {"DataGrid", Kind::kCollection},
      {"DataItem", Kind::kItem, true},
      {"Document"},
      {"Edit", Kind::kField},
      {"Group"},
      {"HeaderItem", Kind::kOther, true},
      {"Hyperlink", Kind::kOther, true},
      {"Image"},
      {"List", Kind::kCollection},
      {"ListItem", Kind::kItem, true},
      {"Menu"},
      {"MenuBar"},
      {"MenuItem", Kind::kOther, true},
      {"Pane"},
      {"ProgressBar", Kind::kField},
      {"RadioButton", Kind::kOther, true},
      {"ScrollBar"},
      {"Separator"},
      {"Slider", Kind::kField},
      {"Spinner", Kind::kField},
      {"StatusBar"},
      {"Tab"},
      {"TabItem", Kind::kItem, true},
      {"Text", Kind::kOther, true},
      {"TitleBar"},
      {"ToolBar"},
      {"ToolTip", Kind::kOther, true},
      {"Tree", Kind::kCollection},
      {"TreeItem", Kind::kItem, true},
      {"Window"},
  }};
  return kRoles.at(static_cast<size_t>(role));
}

std::vector<std::string> RoleNames() {
  std::vector<std::string> names;
  for (int role = 0; role <= static_cast<int>(Role::kWindow); ++role)
    names.emplace_back(InfoOf(static_cast<Role>(role)).name);
  return names;
}

std::optional<Role> RoleNamed(std::string_view name) {
  const std::vector<std::string> names = RoleNames();
  for (size_t i = 0; i < names.size(); ++i) {
    if (AsciiLower(names[i]) == ReplaceAll(AsciiLower(name), " ", "")) return static_cast<Role>(i);
  }
  return std::nullopt;
}

}  // namespace internal

std::ostream& operator<<(std::ostream& out, Role role) {
  return out << internal::InfoOf(role).name;
}

}  // namespace panecheck
