#include "src/driver/covers.h"

#include <algorithm>

#include "src/base/rects.h"
#include "src/driver/roles.h"

namespace panecheck::internal {

absl::StatusOr<Elements> LaterElementsIn(Surface& surface, const Element& element, const Rect& area,
                                         const Deadline& deadline) {
  Elements later;
  for (const Element* at = &element; at->parent != nullptr && !at->starts_popup; at = at->parent) {
    if (InfoOf(at->parent->state.role).kind == RoleKind::kCollection) continue;
    const Elements& siblings = at->parent->children;
    later.insert(later.end(), std::find(siblings.begin(), siblings.end(), at) + 1, siblings.end());
  }
  Elements covers;
  while (!later.empty()) {
    PC_RETURN_IF_ERROR(surface.ReadDetails(later, kBounds, deadline));
    Elements inner;
    for (Element* other : later) {
      const Role role = other->state.role;
      if (other->gone || other->starts_popup || role == Role::kScrollBar) continue;
      if (other->out_of_view || !Overlap(other->state.bounds, area)) continue;
      if (role != Role::kPane && role != Role::kGroup && role != Role::kCustom) {
        covers.push_back(other);
      } else {
        inner.insert(inner.end(), other->children.begin(), other->children.end());
      }
    }
    later = std::move(inner);
  }
  return covers;
}

absl::StatusOr<Elements> EarlierSiblingsOver(Surface& surface, Element& element, const Rect& area,
                                             const Deadline& deadline) {
  const Element* parent = element.parent;
  if (parent == nullptr || InfoOf(parent->state.role).kind == RoleKind::kCollection)
    return Elements();
  const Elements earlier(parent->children.begin(),
                         std::find(parent->children.begin(), parent->children.end(), &element));
  PC_RETURN_IF_ERROR(surface.ReadDetails(earlier, kBounds, deadline));
  Elements covers;
  for (Element* other : earlier) {
    if (other->gone || other->out_of_view || !Overlap(other->state.bounds, area)) continue;
    const Point point = Intersection(other->state.bounds, area).center();
    PC_ASSIGN_OR_RETURN(const std::optional<bool> hits_element,
                        surface.elements().WouldHit(element, point, deadline));
    PC_ASSIGN_OR_RETURN(const std::optional<bool> hits_other,
                        surface.elements().WouldHit(*other, point, deadline));
    if (hits_element == false && hits_other == true) covers.push_back(other);
  }
  return covers;
}

}  // namespace panecheck::internal
