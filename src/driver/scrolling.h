// Computes the visible part of an element, and scrolls elements into view.
#ifndef PANECHECK_SRC_DRIVER_SCROLLING_H_
#define PANECHECK_SRC_DRIVER_SCROLLING_H_

#include "src/driver/search.h"

namespace panecheck::internal {

// Returns the element's bounds, clipped by its ancestors. Uses the bounds that were last read.
Rect ClippedBounds(const Element& element);

// Like ClippedBounds, but reads the bounds again, and also clips them to the surface.
absl::StatusOr<Rect> PartInView(Surface& surface, Element& element, const Deadline& deadline);

enum class Portion {
  kHalf,  // Half of the element on each axis, or half of the view if that is smaller.
  kAll,   // As much as scrolling can show.
};

// Scrolls `found.one()` into view. Returns its visible part, which is never empty.
absl::StatusOr<Rect> ScrollIntoView(Surface& surface, Found& found, Portion portion,
                                    const Deadline& deadline);

enum class PageVerdict { kGoOn, kStay, kGoBack };

// Scrolls a list by its scroll bar, a page at a time, first to its end and then to its start. Calls
// `visit` at each page. Restores the scroll position unless `visit` returns kStay. Returns false if
// the deadline expired first.
absl::StatusOr<bool> VisitPages(Surface& surface, Element& list, int scale,
                                const Deadline& deadline,
                                const std::function<absl::StatusOr<PageVerdict>()>& visit);

// Scrolls `list` down and then up, each time to the outermost realized row, until `item` exists.
absl::Status ScrollUntilFound(const BoundSelector& list, const BoundSelector& item,
                              const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_SCROLLING_H_
