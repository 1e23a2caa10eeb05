#include "src/backends/atspi/gtk4_layout.h"

#include <algorithm>
#include <map>

#include "src/base/rects.h"

namespace panecheck::internal::atspi {
namespace {

// Popovers and the pages of a stack have the role of any container. Only those that could be one
// are asked what they are.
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
    if (node.parent == nullptr || node.state.role != Role::kPane || node.recycled || !node.has_extents || !node.extents.empty()) continue;
    for (Element* child : node.children) child->state.visible &= child->starts_popup;
  }
}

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
// overlay, a page is marked as one, or names as its parent an object that is in no list of
// children.
absl::Status HideOtherPages(Program& program, Tree& tree, const Deadline& deadline) {
  constexpr size_t kMostProbes = 12;
  std::map<Element*, std::map<Element*, bool>> stacks;
  for (const auto& element : tree.storage) {
    for (Element* page : PagesOf(*element)) {
      program.Get(AsNode(page).object, kAccessible, "Parent", [&, page](Reply& reply) {
        if (reply.Reference() == AsNode(page->parent).object && !AsNode(page).is_stack_page) return;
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

// Half of the room that the children leave, if they begin at the edge and it is no more than a
// theme's padding. Else the room is free space. An estimate is too small to make a click miss.
int PaddingAlong(int start, int end, int size, int smallest_child) {
  constexpr int kMostPadding = 10;
  const int padding = (size - start - end) / 2;
  const bool plausible = padding > 0 && padding <= kMostPadding && 3 * padding <= smallest_child;
  return start <= 0 && start >= -2 && plausible ? padding : 0;
}

// By how much the extents of a node's children are off, compared with its own.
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

// From 4.10 on, GTK finds a position by adding up those of the ancestors. It leaves out their
// padding and borders, and counts the margin of a stack's child twice.
void CorrectPositions(Node& node) {
  const Point below = node.correction + ErrorBelow(node);
  for (Element* child : node.children) {
    // A popover is placed by its own window.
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
