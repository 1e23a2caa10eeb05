#include "src/backends/atspi/qt_quick.h"

#include <algorithm>

namespace panecheck::internal::atspi {
namespace {

bool HasChild(const Element& element, Role role) {
  return std::any_of(element.children.begin(), element.children.end(),
                     [&](const Element* child) { return child->state.role == role; });
}

// Every popup that is not a menu has the role of a dialog, and none says whether it is modal. A
// click beside a modal popup is lost, so each popup that may be a dialog counts as modal.
void ClassifyPopup(Node& popup, const Rect& window) {
  const Rect& box = popup.extents;
  const bool is_drawer = box.height >= window.height * 3 / 4 && box.width < window.width &&
                         (box.x <= window.x || box.right() >= window.right());
  const bool has_items = HasChild(popup, Role::kMenuItem) || HasChild(popup, Role::kListItem);
  const auto has_focus = [](const Element& it) { return it.state.focused; };
  if (popup.state.name.empty() && has_items && !is_drawer && !HasChild(popup, Role::kButton)) {
    popup.state.role = Role::kList;
    popup.starts_popup = true;
  } else if (!popup.state.name.empty() ||
             (!is_drawer && (has_focus(popup) || !DescendantsWhere(popup, has_focus).empty()))) {
    popup.blocks_window = true;
  } else {
    popup.state.role = Role::kPane;
  }
}

}  // namespace

absl::Status RepairQtQuick(Program& program, Tree& tree, const Deadline& deadline) {
  const Elements popups = DescendantsWhere(*tree.root, [](const Element& it) {
    return static_cast<const Node&>(it).native_role == kNativeDialog;
  });
  for (Element* popup : popups) program.AskExtents(AsNode(popup));
  if (!popups.empty()) program.AskExtents(AsNode(tree.root));
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  for (Element* popup : popups) ClassifyPopup(AsNode(popup), AsNode(tree.root).extents);

  for (Element* element : Descendants(*tree.root)) {
    Role& role = element->state.role;
    // A row of dialog buttons and a swipe view both have the role of a tab strip.
    if (role == Role::kTab && !HasChild(*element, Role::kTabItem)) role = Role::kPane;
    element->list_elsewhere = role == Role::kComboBox;
    // A list view is in the tree only if the program gives it a role. Otherwise its rows are
    // children of the scroll view round it.
    if (role == Role::kList || role == Role::kMenu ||
        (role == Role::kPane && HasChild(*element, Role::kListItem)))
      element->item_search = ItemSearch::kByScrolling;
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
