#include "src/backends/atspi/qt_quick.h"

#include <algorithm>

#include "src/base/rects.h"

namespace panecheck::internal::atspi {
namespace {

bool HasChild(const Element& element, Role role) {
  return std::any_of(element.children.begin(), element.children.end(),
                     [&](const Element* child) { return child->state.role == role; });
}

bool IsDrawer(const Rect& box, const Rect& window) {
  return box.height >= window.height * 3 / 4 && box.width < window.width &&
         (box.x <= window.x || box.right() >= window.right());
}

bool IsPopup(const Element& element) {
  return static_cast<const Node&>(element).native_role == kNativeDialog;
}

// The labels and controls outside all popups.
void CollectContent(const Element& top, Elements& content) {
  for (Element* child : top.children) {
    if (IsPopup(*child) || child->starts_popup) continue;
    if (child->children.empty() && child->state.role != Role::kPane &&
        child->state.role != Role::kTabItem && child->state.role != Role::kToolBar &&
        AsNode(child).Has(State::kShowing))
      content.push_back(child);
    CollectContent(*child, content);
  }
}

// Every popup that is not a menu has the role of a dialog, and none says whether it is modal. A
// click beside a modal popup is lost, so a popup counts as modal unless it is a list of choices or
// a side bar. A side bar is a drawer that is wholly open and hides nothing.
void ClassifyPopup(Node& popup, const Rect& window, const Elements& content) {
  const Rect& box = popup.extents;
  const bool has_items = HasChild(popup, Role::kMenuItem) || HasChild(popup, Role::kListItem);
  const auto is_hidden = [&](Element* it) { return Encloses(box, AsNode(it).extents.center()); };
  if (IsDrawer(box, window)) {
    popup.blocks_window =
        !Encloses(Grown(window, 2), box) || std::any_of(content.begin(), content.end(), is_hidden);
    if (!popup.blocks_window) popup.state.role = Role::kPane;
  } else if (popup.state.name.empty() && has_items && !HasChild(popup, Role::kButton)) {
    popup.state.role = Role::kList;
    popup.starts_popup = true;
  } else {
    popup.blocks_window = true;
  }
}

}  // namespace

absl::Status RepairQtQuick(Program& program, Tree& tree, const Deadline& deadline) {
  const Elements popups = DescendantsWhere(*tree.root, IsPopup);
  for (Element* popup : popups) program.AskExtents(AsNode(popup));
  if (!popups.empty()) program.AskExtents(AsNode(tree.root));
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  const Rect& window = AsNode(tree.root).extents;
  Elements content;
  if (std::any_of(popups.begin(), popups.end(),
                  [&](Element* it) { return IsDrawer(AsNode(it).extents, window); }))
    CollectContent(*tree.root, content);
  for (Element* element : content) program.AskExtents(AsNode(element));
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  for (Element* popup : popups) ClassifyPopup(AsNode(popup), window, content);
  // Qt 6.4 does not report disabled controls, and 6.8 does.
  const bool is_old = std::pair(program.major_version(), program.minor_version()) < std::pair(6, 8);

  for (Element* element : Descendants(*tree.root)) {
    Role& role = element->state.role;
    // A row of dialog buttons and a swipe view both have the role of a tab strip.
    if (role == Role::kTab && !HasChild(*element, Role::kTabItem)) role = Role::kPane;
    element->always_enabled = is_old;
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
