#include "src/desktop/atspi/repairs.h"

#include <algorithm>
#include <map>

#include "src/base/rects.h"
#include "src/ui/names.h"
#include "src/ui/roles.h"

namespace panecheck::internal::atspi {
namespace {

// ---- GTK 4 ----

// The shown children of a stack; or nothing, if at most one of them has ever been laid out.
Elements PagesOf(const Element& element) {
  Elements pages;
  for (Element* child : element.children) {
    if (child->state.visible && !child->recycled) pages.push_back(child);
  }
  const bool stacked =
      pages.size() > 1 && Encloses(AsNode(pages[0]).extents, AsNode(pages[1]).extents.center());
  return stacked ? pages : Elements();
}

// A page that was once shown keeps its size. Only the current one answers a hit test, and not at
// every point, since the widget that is hit may have no accessible object. Unlike the layers of an
// overlay, a page names as its parent an object that is in no list of children.
absl::Status HideOtherPages(Program& program, Tree& tree, const Deadline& deadline) {
  constexpr size_t kMostProbes = 12;
  std::map<Element*, std::map<Element*, bool>> stacks;
  for (const auto& element : tree.storage) {
    for (Element* page : PagesOf(*element)) {
      program.Get(AsNode(page).object, kAccessible, "Parent", [&, page](Reply& reply) {
        if (reply.Reference() == AsNode(page->parent).object) return;
        bool& hit = stacks[page->parent][page];
        Elements probes = DescendantsWhere(
            *page, [](const Element& it) { return it.state.visible && it.children.empty(); });
        probes.resize(std::min(probes.size(), kMostProbes));
        probes.push_back(page);
        for (Element* probe : probes) {
          program.AskHit(AsNode(page), AsNode(probe).extents.center(),
                         [&hit](const Object&) { hit = true; });
        }
      });
    }
  }
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  for (auto& [stack, pages] : stacks) {
    if (std::none_of(pages.begin(), pages.end(), [](auto& page) { return page.second; })) continue;
    for (auto& [page, hit] : pages) page->state.visible = hit;
  }
  return absl::OkStatus();
}

bool IsClassName(const std::string& name) {
  return (StartsWith(name, "Gtk") || StartsWith(name, "Adw")) && name.size() > 4 &&
         name[3] >= 'A' && name[3] <= 'Z' && name.find(' ') == std::string::npos;
}

// GTK 4.8 names a nameless widget by its class, each tab "Tab", and a button "_Save Save".
void RenameInGtk4(Node& node) {
  std::string& name = node.state.name;
  if (name == "GtkPopoverContent" && node.parent != nullptr) node.parent->floats = true;
  if (IsClassName(name) || (node.state.role == Role::kTabItem && name == "Tab")) name.clear();
  if (!InfoOf(node.state.role).named_by_content) return;
  for (const Element* child : node.children) {
    const std::string& label = child->state.name;
    const std::string plain = WithoutMnemonic(name);
    if (child->state.role == Role::kText && (plain == label || plain == Cat(label, " ", label)))
      name = label;
  }
}

// ---- GTK 3 ----

// A widget that is scrolled away has the same states as a row that a filter has taken out, or the
// content of a closed revealer. It is hidden if it lies between two that show, or nothing scrolls.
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

// ---- All ----

void Rename(Node& node, Toolkit toolkit) {
  ElementState& state = node.state;
  if (toolkit == Toolkit::kGtk4) RenameInGtk4(node);
  // GTK 3 and Qt name a combo box by its choice, and Qt does the same to a strip of tabs.
  if (!state.label.empty() &&
      (state.name.empty() || (state.role == Role::kComboBox && !node.in_web_page))) {
    state.name = state.label;
  }
  if (toolkit == Toolkit::kQt && state.role == Role::kTab) state.name.clear();
  if (state.role == Role::kText && state.name.empty() && !node.children.empty())
    state.role = Role::kPane;
  if (state.role == Role::kWindow && node.parent != nullptr && state.name.empty())
    state.role = Role::kPane;
}

void Prune(Element& element, bool keep_hidden) {
  Elements& children = element.children;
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
  if (toolkit == Toolkit::kGtk4) PC_RETURN_IF_ERROR(HideOtherPages(program, tree, deadline));
  if (toolkit == Toolkit::kAtk) HideWhatIsNotScrolledAway(AsNode(tree.root), false);
  Prune(*tree.root, keep_hidden);
  for (const auto& element : tree.storage) Rename(AsNode(element.get()), toolkit);
  NameFromContent(tree);
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
