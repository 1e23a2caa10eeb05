// Waits until the mouse can act on an element.
#ifndef PANECHECK_SRC_DRIVER_HOVER_H_
#define PANECHECK_SRC_DRIVER_HOVER_H_

#include "src/driver/search.h"

namespace panecheck::internal {

struct HoverOptions {
  std::optional<Point> position = std::nullopt;  // From the element's top left corner.
  bool must_be_enabled = true;
  bool force = false;
  bool on_check_box = false;  // Aims at the check box of an item.
};

struct HoveredElement {
  Found found;
  Point point;  // On the screen. The pointer is there.
};

// Hovers over the element once it is shown, enabled, in view, not moving and not covered.
absl::StatusOr<HoveredElement> HoverWhenReady(const BoundSelector& what,
                                              const HoverOptions& options,
                                              const Deadline& deadline);

// Fails if a dialog inside the window keeps input from the found element.
absl::Status RefuseIfBehindDialog(const Found& found, const Deadline& deadline);

// "The Button "Save" is disabled (waited 5.0 s)."
absl::Status NotReady(const Element& element, std::string_view why, const Deadline& deadline,
                      const Hint& hint = {});

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_HOVER_H_
