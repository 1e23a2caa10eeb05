#include "src/driver/tree.h"

#include "src/driver/roles.h"

namespace panecheck::internal {
namespace {

void Collect(const Element& top, const std::function<bool(const Element&)>& wanted, Elements& out) {
  for (Element* child : top.children) {
    if (!child->repeats_name && wanted(*child)) out.push_back(child);
    Collect(*child, wanted, out);
  }
}

bool IsCell(const Element& element) {
  return element.state.role == Role::kDataItem || element.state.role == Role::kTreeItem;
}

// Collects the labels of the element itself, but not the labels of its menu or its child items.
void CollectLabels(const Element& top, const Element& owner, Elements& out) {
  for (Element* child : top.children) {
    const Role role = child->state.role;
    if (child->starts_popup || child->state.visible != owner.state.visible) continue;
    const bool part_of_cell = role == owner.state.role && IsCell(owner) && &top == &owner;
    const bool is_unseen = child->probe_only && !owner.probe_only;
    if (!is_unseen && (role == Role::kText || part_of_cell)) {
      if (!child->state.name.empty()) out.push_back(child);
    } else if (is_unseen || role == Role::kPane) {
      CollectLabels(*child, owner, out);
    }
  }
}

std::string LeafNames(const Element& element, bool with_probe_only) {
  std::string content;
  for (const Element* child : element.children) {
    if (child->starts_popup || (element.state.visible && !child->state.visible)) continue;
    std::string part = LeafNames(*child, with_probe_only);
    if (part.empty() && (with_probe_only || !child->probe_only)) part = child->state.name;
    if (!part.empty()) content += (content.empty() ? "" : " ") + part;
  }
  return content;
}

}  // namespace

Elements DescendantsWhere(const Element& top, const std::function<bool(const Element&)>& wanted) {
  Elements found;
  Collect(top, wanted, found);
  return found;
}

Elements Descendants(const Element& top) {
  return DescendantsWhere(top, [](const Element&) { return true; });
}

Elements AllDescendants(const Element& top) {
  Elements found;
  for (Element* child : top.children) {
    const Elements inner = AllDescendants(*child);
    found.push_back(child);
    found.insert(found.end(), inner.begin(), inner.end());
  }
  return found;
}

Element* ParentOf(const Element& element) {
  Element* parent = element.parent;
  while (!element.probe_only && parent != nullptr && parent->probe_only) parent = parent->parent;
  return parent;
}

Elements SelfAndAncestors(Element& element) {
  Elements chain;
  for (Element* at = &element; at != nullptr; at = at->parent) chain.push_back(at);
  return chain;
}

bool IsWithin(const Element& element, const Element& ancestor) {
  return &element == &ancestor ||
         (element.parent != nullptr && IsWithin(*element.parent, ancestor));
}

bool InPopup(const Element& element) {
  return element.starts_popup || (element.parent != nullptr && InPopup(*element.parent));
}

Elements InnerDialogs(const Tree& tree) {
  return DescendantsWhere(*tree.root,
                          [](auto& it) { return it.blocks_window && it.state.visible; });
}

bool IsLayout(const Element& element) {
  return element.state.role == Role::kPane && element.state.name.empty();
}

bool IsPartOfControl(const Element& element) {
  if (!element.probe_only || !element.state.id.empty()) return false;
  const Element* holder = element.parent;
  while (holder->probe_only) holder = holder->parent;
  const RoleInfo& info = InfoOf(holder->state.role);
  return info.kind == RoleKind::kField || holder->state.role == Role::kScrollBar ||
         (element.state.name.empty() &&
          (info.named_by_content || element.state.type == "Rectangle"));
}

std::vector<Elements> RowsOf(const Element& table) {
  std::vector<Elements> rows;
  for (const Element* row : DescendantsWhere(table, [](auto& it) { return it.is_row; })) {
    Elements cells;
    for (Element* cell : row->children) {
      if (IsCell(*cell)) cells.push_back(cell);
    }
    if (!cells.empty()) rows.push_back(std::move(cells));
  }
  if (!rows.empty() || table.columns <= 0) return rows;
  for (Element* cell : table.children) {
    if (!IsCell(*cell)) continue;
    if (rows.empty() || rows.back().size() == static_cast<size_t>(table.columns))
      rows.emplace_back();
    rows.back().push_back(cell);
  }
  return rows;
}

void NameFromContent(Tree& tree) {
  for (const auto& element : tree.storage) {
    if (!InfoOf(element->state.role).named_by_content) continue;
    Elements labels;
    CollectLabels(*element, *element, labels);
    std::string& name = element->state.name;
    if (name.empty()) {
      for (const Element* label : labels) name += (name.empty() ? "" : " ") + label->state.name;
    }
    for (Element* label : labels)
      label->repeats_name |=
          label->state.name == name && (label->probe_only || !element->probe_only);
  }
}

std::string ContentOf(const Element& element) {
  const std::string content = LeafNames(element, element.probe_only);
  return content.empty() ? LeafNames(element, true) : content;
}

}  // namespace panecheck::internal
