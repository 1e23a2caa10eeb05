#ifndef PANECHECK_SRC_DRIVER_ROLES_H_
#define PANECHECK_SRC_DRIVER_ROLES_H_

#include <string_view>

#include <optional>
#include <string>
#include <vector>
#include "panecheck/element.h"

namespace panecheck::internal {

enum class RoleKind {
  kOther,
  kField,       // Holds a value, and is named by a label beside it.
  kCollection,  // May have very many children.
  kItem,        // An item of a collection, or a tab.
};

struct RoleInfo {
  std::string_view name;
  RoleKind kind = RoleKind::kOther;
  bool named_by_content = false;
};

const RoleInfo& InfoOf(Role role);

std::vector<std::string> RoleNames();
// Letter case and spaces do not matter.
std::optional<Role> RoleNamed(std::string_view name);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_ROLES_H_
