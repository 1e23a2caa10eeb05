#include "src/backends/atspi/gtk4_layout.h"

#include <algorithm>
#include <map>

#include "src/base/rects.h"

namespace panecheck::internal::atspi {
namespace {

// Popovers and stack pages have the generic container role, so identifying them takes an extra
// call. Only likely candidates are queried.
absl::Status FindPopoversAndPages(Program& program, Tree& tree, const Deadline& deadline) {
  constexpr uint32_t kPopupLayer = 5;
  for (const auto& element : tree.storage) {
    Node& node = AsNode(element.get());
    if (node.parent == nullptr || node.state.role != Role::kPane) continue;
    if (node.children.size() == 1 && node.children[0]->state.role == Role::kPane) {
      program.Call(node.object, kComponent, "GetLayer", nullptr,
                   [&node](Reply& reply) { node.starts_popup |= reply.Unsigned() == kPopupLayer; });
    }
    if (node.children.size() <= 1 && node.native_role == kNativePanel &&
        node.above()->native_role == kNativeGrouping) {
      program.Call(node.object, kAccessible, "GetRoleName", nullptr, [&node](Reply& reply) {
        node.is_stack_page = reply.String() == "tab panel";
        // New versions leave out the child of a page that is not shown.
        if (node.is_stack_page && node.children.empty()) node.state.visible = false;
      });
    }
  }
  return program.Finish(deadline);
}

// In old versions, the child of a closed revealer keeps its size inside a parent that has no area.
void HideCollapsedContent(Tree& tree) {
  for (const auto& element : tree.storage) {
    const Node& node = AsNode(element.get());
    if (node.parent == nullptr || node.state.role != Role::kPane || node.recycled ||
        !node.has_extents || !node.extents.empty())
      continue;
    for (Element* child : node.children) child->state.visible &= child->starts_popup;
  }
}

// Returns the shown children of a stack, or an empty list if at most one was ever laid out.
Elements PagesOf(const Element& element) {
  Elements pages;
  for (Element* child : element.children) {
    if (child->state.visible && !child->recycled) pages.push_back(child);
  }
  const bool stacked =
      pages.size() > 1 && Encloses(AsNode(pages[0]).extents, AsNode(pages[1]).extents.center());
  return stacked ? pages : Elements();
}

// Old versions name a container after its class. A leaflet's children overlap only if it is folded.
bool ShowsOneChild(const Element& container) {
  return container.state.name == "AdwSqueezer" || container.state.name == "AdwLeaflet";
}

// A stack page keeps its size after it is hidden. Only the current page responds to a hit test.
// Several points are tried, because the widget at a point may have no accessible object. Unlike an
// overlay's layer, a page is either marked as a page or reports a parent that is not in the tree.
absl::Status HideOtherPages(Program& program, Tree& tree, const Deadline& deadline) {
  constexpr size_t kMostProbes = 12;
  std::map<Element*, std::map<Element*, bool>> stacks;
  for (const auto& element : tree.storage) {
    for (Element* page : PagesOf(*element)) {
      program.Get(AsNode(page).object, kAccessible, "Parent", [&, page](Reply& reply) {
        const bool is_page = AsNode(page).is_stack_page || ShowsOneChild(*page->parent);
        if (reply.Reference() == AsNode(page->parent).object && !is_page) return;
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

// Estimates the padding as half of the space that the children leave. Returns 0 unless they start
// at the edge and the result is plausible for a theme, and too small to make a click miss.
int PaddingAlong(int start, int end, int size, int smallest_child) {
  constexpr int kMostPadding = 10;
  const int padding = (size - start - end) / 2;
  const bool plausible = padding > 0 && padding <= kMostPadding && 3 * padding <= smallest_child;
  return start <= 0 && start >= -2 && plausible ? padding : 0;
}

// Returns the error in the positions of a node's children, relative to the node's own position.
Point ErrorBelow(const Node& node) {
  if (node.parent == nullptr) return Point{} - node.extents.position();
  if (node.is_stack_page && node.children.size() == 1)
    return node.extents.position() - AsNode(node.children[0]).extents.position();
  Rect all;
  Size smallest = node.extents.size();
  for (Element* child : node.children) {
    const Rect& box = AsNode(child).extents;
    if (child->starts_popup || !child->state.visible || box.empty()) continue;
    all = BoundingBox(all, Moved(box, Point{} - node.extents.position()));
    smallest = {std::min(smallest.width, box.width), std::min(smallest.height, box.height)};
  }
  if (all.empty()) return {};
  return {PaddingAlong(all.x, all.right(), node.extents.width, smallest.width),
          PaddingAlong(all.y, all.bottom(), node.extents.height, smallest.height)};
}

// GTK 4.10 and later compute a position by adding up the ancestors' offsets. The sum omits their
// padding and borders, and counts the margin of a stack's child twice.
void CorrectPositions(Node& node) {
  const Point below = node.correction + ErrorBelow(node);
  for (Element* child : node.children) {
    // A popover's position comes from its own window.
    AsNode(child).correction = child->starts_popup ? Point{} : below;
    CorrectPositions(AsNode(child));
  }
}

}  // namespace

absl::Status RepairGtk4Layout(Program& program, Tree& tree, const Deadline& deadline) {
  PC_RETURN_IF_ERROR(FindPopoversAndPages(program, tree, deadline));
  HideCollapsedContent(tree);
  PC_RETURN_IF_ERROR(HideOtherPages(program, tree, deadline));
  if (program.minor_version() >= 10) CorrectPositions(AsNode(tree.root));
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
