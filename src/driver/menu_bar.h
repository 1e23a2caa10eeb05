
#ifndef PANECHECK_SRC_DRIVER_MENU_BAR_H_
#define PANECHECK_SRC_DRIVER_MENU_BAR_H_

#include "src/driver/search.h"

namespace panecheck::internal {

// On Windows, a menu bar whose menu has been closed still swallows the next keys and clicks.
inline absl::Status LeaveIdleMenuBar(Surface& surface, const Tree& tree, const Deadline& deadline) {
  const auto starts_popup = [](const Element& element) { return element.starts_popup; };
  if (!tree.in_menu || !DescendantsWhere(*tree.root, starts_popup).empty()) return absl::OkStatus();
  return surface.input().Press("Escape", deadline);
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_MENU_BAR_H_
