#include "src/driver/neighbours.h"

#include <algorithm>
#include <cmath>

#include "src/base/rects.h"
#include "src/driver/roles.h"
#include "src/driver/search.h"

namespace panecheck::internal {
namespace {

// The gap between two boxes, if `box` lies on that side of `anchor` and in line with it.
std::optional<double> GapTo(const Rect& anchor, const Rect& box, Side side) {
  constexpr int kBorder = 4;  // The bounds of neighbours often overlap a little.
  const int across = std::max(box.x - anchor.right(), anchor.x - box.right());
  const int down = std::max(box.y - anchor.bottom(), anchor.y - box.bottom());
  if (box.empty() || anchor.empty() || std::max(across, down) < -kBorder) return std::nullopt;
  if (side == Side::kNear) return std::hypot(std::max(across, 0), std::max(down, 0));
  const Point way = box.center() - anchor.center();
  if (side == Side::kLeft || side == Side::kRight) {
    if (-down < std::min(box.height, anchor.height) / 2 || (way.x > 0) != (side == Side::kRight))
      return std::nullopt;
    return across;
  }
  if (across >= 0 || down < -kBorder || (way.y > 0) != (side == Side::kBelow)) return std::nullopt;
  return down;
}

// The popup or the inner dialog that an element is in, or null.
const Element* LayerOf(const Element* element) {
  while (element != nullptr && !element->starts_popup && !element->blocks_window)
    element = element->parent;
  return element;
}

bool IsField(const Element& element) { return InfoOf(element.state.role).kind == RoleKind::kField; }

bool IsInField(const Element& element) {
  return element.parent != nullptr && (IsField(*element.parent) || IsInField(*element.parent));
}

// A combo box without a label is named after its selected item.
bool LacksLabel(const Element& element) {
  return IsField(element) && element.state.visible && element.state.label.empty() &&
         !IsField(*ParentOf(element)) && !(element.probe_only && IsInField(element));
}

bool MayBeLabel(const Element& element) {
  return element.state.role == Role::kText && element.state.visible &&
         !element.state.name.empty() && !(element.probe_only && IsInField(element));
}

}  // namespace

Elements NearestOn(Side side, const Element& anchor, const Elements& candidates) {
  Elements nearest;
  double least = HUGE_VAL;
  for (Element* other : candidates) {
    const std::optional<double> gap = GapTo(anchor.state.bounds, other->state.bounds, side);
    if (!gap || *gap > least || other == &anchor || LayerOf(other) != LayerOf(&anchor)) continue;
    if (*gap < std::exchange(least, *gap)) nearest.clear();
    nearest.push_back(other);
  }
  return nearest;
}

absl::StatusOr<Elements> NearestBeside(const SelectorStep& step, const Elements& candidates,
                                       Surface& surface, const Tree& tree,
                                       const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(Elements all, Select(surface, tree, step.anchor, deadline));
  if (all.size() != 1) {
    return Error(all.empty() ? ErrorCode::kElementNotFound : ErrorCode::kMultipleMatches,
                 Cat("In ", ToCode({step}), ", the inner locator must find one element, and finds ",
                     all.size(), " (", deadline.Waited(), ")."));
  }
  all.insert(all.end(), candidates.begin(), candidates.end());
  PC_RETURN_IF_ERROR(surface.ReadDetails(all, kBounds, deadline));
  return NearestOn(step.side, *all[0], candidates);
}

absl::Status TieFieldsToLabels(Surface& surface, const Tree& tree, const Deadline& deadline) {
  const Elements fields = DescendantsWhere(*tree.root, LacksLabel);
  // Another control between a text and a field separates them.
  const Elements others = DescendantsWhere(*tree.root, [](const Element& it) {
    return MayBeLabel(it) ||
           (it.state.visible && (IsField(it) || it.state.role == Role::kCheckBox) &&
            !IsField(*ParentOf(it)) && !(it.probe_only && IsInField(it)));
  });
  if (fields.empty() || others.size() > kMostIdentified) return absl::OkStatus();
  PC_RETURN_IF_ERROR(surface.ReadDetails(others, kBounds, deadline));
  for (Element* field : fields) {
    for (const Side side : {Side::kLeft, Side::kAbove}) {
      const Elements nearest = NearestOn(side, *field, others);
      if (nearest.size() != 1 || !MayBeLabel(*nearest[0])) continue;
      const Rect& text = nearest[0]->state.bounds;
      const Rect& box = field->state.bounds;
      if (side == Side::kAbove ? box.y - text.bottom() > text.height
                               : box.x - text.right() > 12 * text.height)
        continue;
      field->state.label = nearest[0]->state.name;
      break;
    }
  }
  return absl::OkStatus();
}

absl::Status TieFieldsToLabelsFor(const SelectorStep& step, Surface& surface, const Tree& tree,
                                  const Deadline& deadline) {
  const auto may_match = NameFilter(step);
  const auto is_candidate = [&](const Element& it) {
    return LacksLabel(it) && step.Takes(it.state.role);
  };
  const auto is_its_label = [&](const Element& it) {
    return MayBeLabel(it) && (step.query.label || may_match(it.state.name));
  };
  if (DescendantsWhere(*tree.root, is_candidate).empty() ||
      DescendantsWhere(*tree.root, is_its_label).empty())
    return absl::OkStatus();
  return TieFieldsToLabels(surface, tree, deadline);
}

}  // namespace panecheck::internal
