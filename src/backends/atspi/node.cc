#include "src/backends/atspi/node.h"

#include <algorithm>
#include <map>

#include "src/driver/roles.h"

namespace panecheck::internal::atspi {
namespace {

// Maps an AtspiRole number to a role. Unlisted roles are containers or canvases, and become kPane.
Role RoleOf(uint32_t native) {
  static const auto* const kRoles = [] {
    const std::vector<std::pair<Role, std::vector<uint32_t>>> table = {
        {Role::kButton, {43, 62, 129}},  // Push button, toggle button, menu button.
        {Role::kCalendar, {5}},
        {Role::kCheckBox, {7, 130}},  // Also a switch.
        {Role::kComboBox, {11}},
        {Role::kCustom, {70}},
        {Role::kDataGrid, {55}},
        {Role::kDataItem, {56}},
        {Role::kDocument, {82, 92, 93, 94, 95, 96}},
        {Role::kEdit, {40, 60, 61, 77, 79}},  // Password, terminal, text, edit bar, entry.
        {Role::kGroup, {2, 87, 90, 99, 101, 102, 109, 110}},  // Alert, form, row, landmark...
        {Role::kHeaderItem, {10, 47, 57, 58}},
        {Role::kHyperlink, {88}},
        {Role::kImage, {3, 26, 27, 100}},
        {Role::kList, {31, 98}},
        {Role::kListItem, {32}},
        {Role::kMenu, {33, 41}},
        {Role::kMenuBar, {34}},
        {Role::kMenuItem, {8, 35, 45, 59}},
        {Role::kProgressBar, {42, 103}},
        {Role::kRadioButton, {44}},
        {Role::kScrollBar, {48}},
        {Role::kSeparator, {50}},
        {Role::kSlider, {15, 51}},
        {Role::kSpinner, {52}},
        {Role::kStatusBar, {54}},
        {Role::kTab, {38}},
        {Role::kTabItem, {37}},
        {Role::kText, {1, 29, 81, 83, 116}},  // Also a caption and a heading.
        {Role::kTitleBar, {104}},
        {Role::kToolBar, {63}},
        {Role::kToolTip, {64}},
        {Role::kTree, {65, 66}},
        {Role::kTreeItem, {91}},
        {Role::kWindow, {16, 23, 69}},
    };
    auto* roles = new std::map<uint32_t, Role>;
    for (const auto& [role, numbers] : table) {
      for (const uint32_t number : numbers) roles->emplace(number, role);
    }
    return roles;
  }();
  const auto found = kRoles->find(native);
  return found == kRoles->end() ? Role::kPane : found->second;
}

bool IsCollection(Role role) { return InfoOf(role).kind == RoleKind::kCollection; }

bool IsInScrolledView(const Node& node) {
  const Node* above = node.above();
  return above != nullptr && !node.starts_popup && (above->clips || IsInScrolledView(*above));
}

// A GTK 4 list, grid or column view scrolls its own rows, so it fits in its scrolled window. A list
// box is inside a viewport, and is as tall as its rows. A view may be inside a clamp widget. Old
// GTK versions identify that case by the class name. New versions hide unused rows, so mistaking a
// short list box for a view is harmless.
bool IsGtkListView(const Node& node) {
  const Node* outer = node.above();
  if (!IsCollection(node.state.role) || outer == nullptr) return false;
  if (outer->native_role == kNativeScrollPane || node.state.name == "GtkListView") return true;
  const Node* window = outer->above();
  return node.Has(State::kShowing) && outer->native_role == kNativePanel && window != nullptr &&
         window->native_role == kNativeScrollPane && node.extents.height <= window->extents.height;
}

}  // namespace

uint64_t ReadStates(Reply& reply) {
  uint64_t states = 0;
  int shift = 0;
  reply.ForEach([&] {
    const uint64_t word = reply.Unsigned();
    if (shift < 64) states |= word << std::exchange(shift, shift + 32);
  });
  return states;
}

Rect ReadExtents(Reply& reply) {
  constexpr int kFarthest = 1 << 28;
  if (!reply.ok() || !reply.Enter()) return {};
  const Rect box = {reply.Int(), reply.Int(), reply.Int(), reply.Int()};
  for (const int number : {box.x, box.y, box.width, box.height}) {
    if (number < -kFarthest || number > kFarthest) return {};
  }
  return box;
}

void InterpretRole(Node& node, Toolkit toolkit) {
  const Node* above = node.above();
  const Role outer = above == nullptr ? Role::kWindow : above->state.role;
  Role& role = node.state.role = RoleOf(node.native_role);
  node.in_web_page |=
      node.native_role == kNativeWebDocument || (above != nullptr && above->in_web_page);
  node.in_qt_quick |= above != nullptr && above->in_qt_quick;
  node.needs_input = node.in_qt_quick;
  if (node.in_qt_quick) node.number_entry = NumberEntry::kArrowKeys;
  node.may_hide_text = toolkit == Toolkit::kGtk4 && role == Role::kEdit;
  node.password = node.native_role == kNativePassword;
  if (toolkit == Toolkit::kGtk4 && above != nullptr) {
    const bool in_view = IsGtkListView(*above);
    if (in_view) node.above()->item_search = ItemSearch::kByScrolling;
    // A column view does not recycle its headers. Its rows are in a separate list.
    node.recycled = above->recycled || (in_view && above->native_role != kNativeTreeTable) ||
                    (above->native_role == kNativeList && above->above() != nullptr &&
                     above->above()->native_role == kNativeTreeTable);
  }
  node.is_row = node.native_role == kNativeTableRow;

  // GTK 3 has one object for an item and the menu that it opens.
  const bool in_menu = outer == Role::kMenuBar || outer == Role::kMenu || outer == Role::kMenuItem;
  if (toolkit == Toolkit::kAtk && node.native_role == kNativeMenu && in_menu)
    role = Role::kMenuItem;
  if (toolkit == Toolkit::kGtk4 && node.native_role == kNativeTreeTable) role = Role::kDataGrid;
  if (toolkit == Toolkit::kGtk4 && role == Role::kList && outer == Role::kDataGrid)
    role = Role::kPane;
  if (role == Role::kDataItem && (outer == Role::kTree || outer == Role::kTreeItem))
    role = Role::kTreeItem;
  if (role == Role::kDataItem && outer == Role::kList) role = Role::kListItem;

  // Qt Quick gives the items of a menu bar the role of the bar.
  if (node.in_qt_quick && role == Role::kMenuBar && outer == Role::kMenuBar) role = Role::kMenuItem;
  node.unlisted_scroll_bar = toolkit == Toolkit::kQt && !node.in_qt_quick && IsCollection(role);
  node.check_at_start = toolkit == Toolkit::kQt && InfoOf(role).kind == RoleKind::kItem;
  node.never_selected = node.in_qt_quick && role != Role::kTabItem && role != Role::kRadioButton;

  const bool popover = toolkit == Toolkit::kAtk && above != nullptr && role == Role::kPane &&
                       node.Has(State::kModal);
  node.starts_popup |=
      !node.in_web_page &&
      (popover || role == Role::kMenu || (role == Role::kMenuItem && outer == Role::kMenuItem) ||
       (IsCollection(role) && outer == Role::kComboBox));
  if (toolkit == Toolkit::kChromium) {
    node.clips = node.native_role == kNativeWebDocument;
  } else if (toolkit == Toolkit::kQt) {
    node.clips = role == Role::kPane || IsCollection(role) ||
                 (node.in_qt_quick && above != nullptr &&
                  (role == Role::kMenu || node.native_role == kNativeDialog));
  } else {
    node.clips = node.native_role == kNativeScrollPane ||
                 (toolkit == Toolkit::kAtk && (role == Role::kDataGrid || role == Role::kTree));
  }
}

void InterpretStates(Node& node, Toolkit toolkit) {
  ElementState& state = node.state;
  const Node* above = node.above();
  node.gone = node.Has(State::kDefunct);
  state.enabled = node.Has(State::kSensitive) || node.Has(State::kEnabled);
  state.focused = node.Has(State::kFocused);
  state.mixed = node.Has(State::kIndeterminate) && state.role != Role::kProgressBar;
  state.checked = !state.mixed && (node.Has(State::kChecked) ||
                                   (node.Has(State::kPressed) && toolkit != Toolkit::kQt));
  state.selected = node.Has(State::kSelected);
  node.pressed = node.Has(State::kPressed);
  state.expanded = node.Has(State::kExpanded);
  node.read_only =
      state.role == Role::kEdit &&
      (node.Has(State::kReadOnly) || (toolkit == Toolkit::kAtk && node.native_role == kNativeText &&
                                      !node.Has(State::kEditable)));
  node.out_of_view = toolkit == Toolkit::kChromium && !node.Has(State::kShowing);
  // In Qt, the items of a disabled menu or view say that they are enabled.
  if ((toolkit == Toolkit::kGtk4 || toolkit == Toolkit::kQt) && above != nullptr)
    state.enabled &= above->state.enabled;
  if (node.in_qt_quick && state.role == Role::kTabItem) {
    state.selected |= std::exchange(state.checked, false);
    return;
  }
  // Qt reports the current tab as focused, but not as selected.
  if (toolkit == Toolkit::kQt && state.role == Role::kTabItem && above != nullptr) {
    state.selected |= state.focused;
    state.focused &= above->Has(State::kFocused);
  }
}

// Qt reports a hidden table as showing, and a cell scrolled out of view as invisible. GTK 4 reports
// everything as visible. Old GTK 4 versions report nothing as showing, and new versions everything.
bool NeedsExtents(const Node& node, Toolkit toolkit) {
  // A program may keep its own menu bar at a height of 0, beside the native one.
  if (toolkit == Toolkit::kAtk) return node.state.role == Role::kMenuBar;
  if (toolkit != Toolkit::kQt)
    return toolkit == Toolkit::kGtk4 && (!node.recycled || node.Has(State::kShowing));
  const Role role = node.state.role;
  if (node.in_qt_quick) return !node.Has(State::kShowing) && IsInScrolledView(node);
  // The header of a hidden column is showing.
  if (role == Role::kHeaderItem) return node.Has(State::kShowing);
  return IsCollection(role) || (InfoOf(role).kind == RoleKind::kItem && !node.Has(State::kShowing));
}

bool IsShown(const Node& node, Toolkit toolkit) {
  if (node.parent == nullptr) return true;
  const bool has_size = !node.has_extents || node.extents.width > 0 || node.extents.height > 0;
  switch (toolkit) {
    case Toolkit::kGtk4:
      return node.Has(State::kVisible) && has_size;
    case Toolkit::kQt:
      return NeedsExtents(node, toolkit) ? !node.extents.empty() : node.Has(State::kShowing);
    case Toolkit::kChromium:
      return node.Has(State::kVisible);
    case Toolkit::kAtk:
      break;
  }
  if (node.has_extents && node.extents.empty() && node.state.role == Role::kMenuBar) return false;
  if (node.Has(State::kShowing)) return true;
  const ElementState& outer = node.parent->state;
  if (!node.Has(State::kVisible) || node.state.role == Role::kScrollBar) return false;
  return !(outer.role == Role::kTabItem && !outer.selected) && IsInScrolledView(node);
}

}  // namespace panecheck::internal::atspi
