// What can be seen of an element, and scrolling until that is enough.
#ifndef PANECHECK_SRC_DRIVER_SCROLLING_H_
#define PANECHECK_SRC_DRIVER_SCROLLING_H_

#include "src/driver/search.h"

namespace panecheck::internal {

// Its bounds, cut by the ancestors that clip it, as all were last read.
Rect ClippedBounds(const Element& element);

// Reads the bounds anew, and also cuts them to the surface.
absl::StatusOr<Rect> PartInView(Surface& surface, Element& element, const Deadline& deadline);

enum class Portion {
  kHalf,  // Of the element each way; or of the view, if that is smaller.
  kAll,   // As much as scrolling can show.
};

// Returns the part in view of the one found element, which is never empty.
absl::StatusOr<Rect> ScrollIntoView(Surface& surface, Found& found, Portion portion,
                                    const Deadline& deadline);

enum class PageVerdict { kGoOn, kStay, kGoBack };

// Scrolls a list by its scroll bar, a page at a time, first to its end and then to its start. Calls
// `visit` at each page. Unless told to stay, it then scrolls back to where it began. Returns false
// if the deadline came first.
absl::StatusOr<bool> VisitPages(Surface& surface, Element& list, int scale,
                                const Deadline& deadline,
                                const std::function<absl::StatusOr<PageVerdict>()>& visit);

// Scrolls `list` down and then up, as far as its rows reach each time, until `item` exists.
absl::Status ScrollUntilFound(const Located& list, const Located& item, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_SCROLLING_H_
