// Finds the elements that lie over an element, where the program cannot tell.
#ifndef PANECHECK_SRC_DRIVER_COVERS_H_
#define PANECHECK_SRC_DRIVER_COVERS_H_

#include "src/driver/surface.h"

namespace panecheck::internal {

// Returns the elements that are later in the tree, and so are painted later, and overlap `area`. A
// container may be transparent, so only its contents count. Scroll bars do not count, because they
// overlap content by design.
absl::StatusOr<Elements> LaterElementsIn(Surface& surface, const Element& element, const Rect& area,
                                         const Deadline& deadline);

// Returns the earlier siblings that overlap `area` and get a click there instead of the element.
// Windows lists the topmost child window first.
absl::StatusOr<Elements> EarlierSiblingsOver(Surface& surface, Element& element, const Rect& area,
                                             const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_COVERS_H_
