
#ifndef PANECHECK_SRC_UI_MENU_BAR_H_
#define PANECHECK_SRC_UI_MENU_BAR_H_

#include "src/ui/search.h"

namespace panecheck::internal {

// On Windows, a menu bar whose menu has been closed still swallows the next keys and clicks.
inline absl::Status LeaveIdleMenuBar(Surface& surface, const Tree& tree, const Deadline& deadline) {
  const auto floats = [](const Element& element) { return element.floats; };
  if (!tree.in_menu || !DescendantsWhere(*tree.root, floats).empty()) return absl::OkStatus();
  return surface.Press("Escape", deadline);
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_UI_MENU_BAR_H_
