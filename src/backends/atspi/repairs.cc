#include "src/backends/atspi/repairs.h"

#include <algorithm>

#include "src/backends/atspi/gtk4_layout.h"
#include "src/backends/atspi/gtk4_names.h"
#include "src/backends/atspi/qt_quick.h"
#include "src/backends/atspi/tables.h"

namespace panecheck::internal::atspi {
namespace {

// ---- GTK 3 ----

// A widget scrolled out of view has the same states as a filtered-out row or a closed revealer's
// content. Treat it as hidden if it lies between two showing rows, or if no ancestor scrolls.
void HideWhatIsNotScrolledAway(Node& node, bool scrolls) {
  const auto shows = [](Element* it) { return AsNode(it).Has(State::kShowing); };
  Elements& children = node.children;
  if (node.native_role == kNativeScrollPane && shows(&node)) {
    scrolls |= std::any_of(children.begin(), children.end(), [&](Element* child) {
      return child->state.role == Role::kScrollBar && shows(child);
    });
  }
  const auto first = std::find_if(children.begin(), children.end(), shows);
  const auto end = std::find_if(children.rbegin(), children.rend(), shows).base();
  for (auto child = children.begin(); child != children.end(); ++child) {
    const bool between = node.state.role == Role::kList && child > first && child < end;
    if (!shows(*child) && node.columns == 0 && (between || !scrolls))
      (*child)->state.visible = false;
    HideWhatIsNotScrolledAway(AsNode(*child), scrolls);
  }
}

// ---- GTK 4 ----

// A dialog of libadwaita lies over its whole window, and does not say that it is modal. A toast has
// the same role as an alert dialog, but is small.
void MarkInnerDialogs(Tree& tree) {
  const Rect& window = AsNode(tree.root).extents;
  for (Element* element : Descendants(*tree.root)) {
    Node& node = AsNode(element);
    node.blocks_window = (node.native_role == kNativeDialog || node.native_role == kNativeAlert) &&
                         node.extents.width > window.width * 3 / 4 &&
                         node.extents.height > window.height * 3 / 4;
    if (node.blocks_window) node.state.role = Role::kWindow;
  }
}

// ---- All ----

void Rename(Node& node, Toolkit toolkit) {
  ElementState& state = node.state;
  // GTK 3 and Qt name a combo box after its selected item. Qt does the same for a tab bar.
  if (!state.label.empty() &&
      (state.name.empty() || (state.role == Role::kComboBox && !node.in_web_page))) {
    state.name = state.label;
  }
  if (toolkit == Toolkit::kQt && state.role == Role::kTab) state.name.clear();
  if (state.role == Role::kText && state.name.empty() && !node.children.empty())
    state.role = Role::kPane;
  if (state.role == Role::kWindow && node.parent != nullptr && state.name.empty() &&
      !node.blocks_window)
    state.role = Role::kPane;
}

void Prune(Element& element, bool keep_hidden) {
  Elements& children = element.children;
  if (!keep_hidden) element.columns -= static_cast<int>(HiddenColumns(element).size());
  for (Element* child : children) {
    child->state.visible &= element.state.visible;
    child->sampled &= child->state.visible || keep_hidden;
    Prune(*child, keep_hidden);
  }
  const auto unwanted = [&](Element* child) {
    return child->gone || !(child->state.visible || keep_hidden);
  };
  children.erase(std::remove_if(children.begin(), children.end(), unwanted), children.end());
}

}  // namespace

absl::Status Repair(Program& program, Tree& tree, bool keep_hidden, const Deadline& deadline) {
  const Toolkit toolkit = program.toolkit();
  if (toolkit == Toolkit::kGtk4) PC_RETURN_IF_ERROR(RepairGtk4Layout(program, tree, deadline));
  if (toolkit == Toolkit::kAtk) HideWhatIsNotScrolledAway(AsNode(tree.root), false);
  Prune(*tree.root, keep_hidden);
  if (toolkit == Toolkit::kGtk4) PC_RETURN_IF_ERROR(RepairGtk4Names(program, tree, deadline));
  if (toolkit == Toolkit::kGtk4) MarkInnerDialogs(tree);
  if (AsNode(tree.root).in_qt_quick) PC_RETURN_IF_ERROR(RepairQtQuick(program, tree, deadline));
  for (const auto& element : tree.storage) Rename(AsNode(element.get()), toolkit);
  NameFromContent(tree);
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
