#include "src/backends/atspi/gtk4_names.h"

#include <algorithm>

#include "src/backends/atspi/walk.h"
#include "src/driver/names.h"
#include "src/driver/roles.h"

namespace panecheck::internal::atspi {
namespace {

// In new GTK versions, a menu item and its label have no name, and the label is not in the tree.
// The item's labelled-by relation still leads to the label, whose text can be read.
void AskMenuItemName(Program& program, Node& item) {
  AskLabelledBy(program, item, [&program, &item](const Object& label) {
    program.Get(label, kText, "CharacterCount", [&program, &item, label](Reply& size) {
      program.Call(label, kText, "GetText", With("ii", 0, size.Int()), [&item](Reply& reply) {
        if (reply.ok()) item.state.name = TidyName(reply.String());
      });
    });
  });
}

// GTK 4.8 names a nameless widget by its class, each tab "Tab", and a button "_Save Save".
void RenameInOldGtk(Node& node) {
  std::string& name = node.state.name;
  if (IsGtkClassName(name) || (node.state.role == Role::kTabItem && name == "Tab")) name.clear();
  if (!InfoOf(node.state.role).named_by_content) return;
  for (const Element* child : node.children) {
    const std::string& label = child->state.name;
    const std::string plain = WithoutMnemonic(name);
    if (child->state.role == Role::kText && (plain == label || plain == Cat(label, " ", label)))
      name = label;
  }
}

const Element* FirstLabel(const Element& element) {
  for (const Element* child : element.children) {
    if (child->starts_popup) continue;
    if (child->state.role == Role::kText) return child;
    if (const Element* label = FirstLabel(*child)) return label;
  }
  return nullptr;
}

// New GTK versions build a name from all the text inside a widget. So the name of a menu button or
// an expander changes when it opens, and a row's name repeats its cells.
void RenameInNewGtk(Node& node) {
  std::string& name = node.state.name;
  if (node.is_stack_page || (node.is_row && name == ContentOf(node))) name.clear();
  if (name.empty() || node.children.empty()) return;
  // A menu button or a drop-down contains a toggle button with the same name.
  Element& first = *node.children[0];
  const bool wraps = first.state.role == Role::kButton && first.state.name == name &&
                     (node.state.role == Role::kButton || node.state.role == Role::kComboBox);
  if (node.state.role == Role::kButton && node.state.expanded) {
    const Element* label = FirstLabel(node);
    if (label != nullptr && StartsWith(name, label->state.name + " ")) {
      name = label->state.name;
    } else if (wraps && label == nullptr && node.children.back()->starts_popup &&
               StartsWith(name, ContentOf(*node.children.back()).substr(0, name.size()))) {
      name.clear();  // It has only an icon.
    }
  }
  if (!wraps) return;
  first.state.name = name;
  first.repeats_name = true;
}

// A menu button is a button with a toggle button inside, and either may have the name. A split
// button has two buttons inside.
void MergeInnerButton(Element& outer) {
  const auto is_button = [](const Element* it) { return it->state.role == Role::kButton; };
  if (!is_button(&outer) ||
      std::count_if(outer.children.begin(), outer.children.end(), is_button) != 1 ||
      !is_button(outer.children[0]))
    return;
  Element& inner = *outer.children[0];
  if (outer.state.name.empty() && !inner.repeats_name)
    outer.state.name = inner.state.name.empty() ? ContentOf(inner) : inner.state.name;
  inner.repeats_name = true;
  for (Element* part : Descendants(inner))
    part->repeats_name |= part->state.name == outer.state.name && !InPopup(*part);
}

}  // namespace

bool IsGtkClassName(const std::string& name) {
  return (StartsWith(name, "Gtk") || StartsWith(name, "Adw")) && name.size() > 4 &&
         name[3] >= 'A' && name[3] <= 'Z' && name.find(' ') == std::string::npos;
}

absl::Status RepairGtk4Names(Program& program, Tree& tree, const Deadline& deadline) {
  for (const auto& element : tree.storage) {
    Node& node = AsNode(element.get());
    RenameInOldGtk(node);
    if (program.minor_version() >= 10) RenameInNewGtk(node);
    if (node.state.role == Role::kMenuItem && node.state.name.empty() &&
        FirstLabel(node) == nullptr)
      AskMenuItemName(program, node);
  }
  for (const auto& element : tree.storage) MergeInnerButton(*element);
  return program.Finish(deadline);
}

}  // namespace panecheck::internal::atspi
