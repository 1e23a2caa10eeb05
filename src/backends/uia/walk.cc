#include "src/backends/uia/walk.h"

#include <algorithm>
#include <set>

#include "src/backends/win32/top_windows.h"
#include "src/driver/names.h"

namespace panecheck::internal::win32::uia {
namespace {

bool IsTopLevel(HWND window) { return window != nullptr && GetAncestor(window, GA_ROOT) == window; }

bool HasClipper(const Element& element) {
  return element.parent != nullptr && !element.starts_popup &&
         (element.parent->clips || HasClipper(*element.parent));
}

bool IsPartOfFrame(const Properties& facts) {
  return facts.type == UIA_TitleBarControlTypeId ||
         facts.class_name == "ApplicationFrameTitleBarWindow" ||
         (facts.type == UIA_MenuBarControlTypeId && facts.state.id == "SystemMenuBar");
}

// The arrow of a combo box is a button named "Open" or "Close". A search for a real button of that
// name must not find it.
bool IsDropDownArrow(const Properties& facts, const Element& parent) {
  return parent.state.role == Role::kComboBox && facts.type == UIA_ButtonControlTypeId &&
         (facts.state.id == "DropDown" || facts.framework == "WinForm");
}

class Walk {
 public:
  Walk(const ChildSource& children_of, bool with_hidden)
      : children_of_(children_of), with_hidden_(with_hidden) {}

  // Returns whether the element is a cell of a grid.
  bool Add(const Com<IUIAutomationElement>& object, Node* parent, bool in_collapsed, int depth) {
    const Properties facts = ReadCache(*object);
    // UI Automation lists a window's dialogs and frame among its children. Skip them.
    const bool own_window = parent != nullptr && IsTopLevel(facts.window);
    if (IsPartOfFrame(facts) || (own_window && !IsPopup(facts.window)) ||
        (parent != nullptr && IsDropDownArrow(facts, *parent)) || depth > kDeepestElement ||
        tree_.storage.size() >= kMostElements ||
        (!facts.runtime_id.empty() && !seen_.insert(facts.runtime_id).second)) {
      return false;
    }
    auto made = std::make_unique<Node>();
    Node& node = *made;
    node.object = object;
    node.runtime_id = facts.runtime_id;
    node.type = facts.type;
    node.column = facts.column;
    // While a Windows Forms button shows a dialog, the program answers no UI Automation client.
    node.invoke_blocks = facts.framework == "WinForm";
    if (facts.virtualizes) node.item_search = ItemSearch::kByRequest;
    node.class_name = facts.class_name;
    node.parent = parent;
    node.state.role = facts.state.role;
    node.clips = facts.scrolls;
    node.push_button = node.state.role == Role::kButton && !facts.toggles;
    node.starts_popup = own_window || (parent != nullptr && FloatsBelow(*parent, node.state.role));
    Update(node, facts);
    if (in_collapsed && facts.offscreen) node.state.visible = false;
    if (parent != nullptr && !node.state.visible && !with_hidden_) return false;
    tree_.storage.push_back(std::move(made));
    if (parent == nullptr) tree_.root = &node;
    if (parent != nullptr) parent->children.push_back(&node);

    Elements cells;
    const Children children = children_of_(*object, node.state.role);
    node.sampled = children.sampled;
    for (const Com<IUIAutomationElement>& child : children.objects) {
      if (Add(child, &node, facts.collapsed, depth + 1)) cells.push_back(node.children.back());
    }
    if (facts.columns > 0) LiftHeaders(node);
    Arrange(node, facts, cells);
    return facts.is_cell && !node.is_row;
  }

  Tree& tree() { return tree_; }

 private:
  // Some toolkits make the items of a menu or combo box direct children of the opening element.
  static bool FloatsBelow(const Element& parent, Role role) {
    if (parent.state.role == Role::kMenuItem) return role == Role::kMenuItem || role == Role::kMenu;
    return parent.state.role == Role::kComboBox && (role == Role::kList || role == Role::kListItem);
  }

  // Moves header items from their container up into the grid, where scrolling looks for them.
  static void LiftHeaders(Node& grid) {
    const auto holder = std::find_if(grid.children.begin(), grid.children.end(), [](Element* it) {
      return static_cast<Node*>(it)->type == UIA_HeaderControlTypeId;
    });
    if (holder == grid.children.end()) return;
    const Elements headers = std::exchange((*holder)->children, {});
    grid.children.erase(holder);
    grid.children.insert(grid.children.begin(), headers.begin(), headers.end());
    for (Element* header : headers) header->parent = &grid;
  }

  static void MakeRow(Element& row, const Elements& cells) {
    row.is_row = true;
    for (Element* cell : cells) {
      if (cell->state.role != Role::kHeaderItem) cell->state.role = Role::kDataItem;
      cell->state.selected |= row.state.selected;
    }
    if (row.state.role == Role::kTreeItem) return;
    row.state.role = Role::kGroup;
    row.state.name.clear();  // It repeats the first cell.
  }

  // Normalizes a grid. Cells can have any type, and are children of rows or of the grid itself. A
  // row may report itself as a cell of the first column. A list of icons also reports a grid.
  static void Arrange(Node& node, const Properties& facts, const Elements& cells) {
    const Role role = node.state.role;
    const auto is_row = [](const Element* child) { return child->is_row; };
    const auto is_first = [](Element* cell) { return static_cast<Node*>(cell)->column == 0; };
    if (std::any_of(node.children.begin(), node.children.end(), is_row)) {
      if (role == Role::kList) node.state.role = Role::kDataGrid;
      node.columns = facts.columns;
    } else if (cells.empty() || role == Role::kList || role == Role::kTree) {
      return;
    } else if (facts.columns == 0) {
      MakeRow(node, cells);
    } else {
      node.columns = facts.columns;
      const bool rows = facts.columns > 1 && std::all_of(cells.begin(), cells.end(), is_first);
      for (Element* cell : cells) {
        if (cell->state.role != Role::kHeaderItem) cell->state.role = Role::kDataItem;
        if (rows) MakeRow(*cell, cell->children);
      }
    }
  }

  const ChildSource& children_of_;
  bool with_hidden_;
  Tree tree_;
  std::set<std::string> seen_;
};

}  // namespace

Tree BuildTree(const Com<IUIAutomationElement>& window,
               const std::vector<Com<IUIAutomationElement>>& popups, const ChildSource& children_of,
               bool with_hidden) {
  Walk walk(children_of, with_hidden);
  walk.Add(window, nullptr, false, 0);
  auto* root = static_cast<Node*>(walk.tree().root);
  if (root == nullptr) return {};
  // Each menu becomes a child of the previous menu, so the last menu is the deepest.
  Node* holder = root;
  for (const Com<IUIAutomationElement>& popup : popups) {
    const size_t before = holder->children.size();
    walk.Add(popup, holder, false, 1);
    if (holder->children.size() == before) continue;
    auto* added = static_cast<Node*>(holder->children.back());
    added->starts_popup = true;
    if (added->state.role == Role::kMenu) holder = added;
  }
  // Not every toolkit makes a drop-down list a child of its combo box.
  for (const auto& element : walk.tree().storage)
    element->list_elsewhere = element->state.role == Role::kComboBox;
  return std::move(walk.tree());
}

// UI Automation reports "offscreen" both for hidden elements and for those scrolled out of view.
void Update(Node& node, const Properties& facts) {
  ElementState state = facts.state;
  const Element* parent = node.parent;
  state.role = node.state.role;
  state.label = node.state.label;
  state.name = node.is_row && state.role == Role::kGroup ? "" : TidyName(state.name);
  if (state.name.empty()) state.name = node.state.name;
  state.text = node.state.text;
  state.visible =
      parent == nullptr || (parent->state.visible && (!facts.offscreen || HasClipper(node)));
  // Ignore the top-level window: a modal dialog disables it, and that is reported separately.
  if (parent != nullptr && parent->parent != nullptr) state.enabled &= parent->state.enabled;
  if (parent != nullptr && parent->is_row) state.selected |= parent->state.selected;
  node.state = std::move(state);
  node.out_of_view = facts.offscreen;
  node.password = facts.password;
  node.read_only = facts.read_only && facts.state.role == Role::kEdit;
}

}  // namespace panecheck::internal::win32::uia
