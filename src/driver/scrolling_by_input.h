// Scrolls views whose scroll bars have no value, with the mouse alone.
#ifndef PANECHECK_SRC_DRIVER_SCROLLING_BY_INPUT_H_
#define PANECHECK_SRC_DRIVER_SCROLLING_BY_INPUT_H_

#include "src/driver/scrolling.h"

namespace panecheck::internal {

// Scrolls the view until `shortfall`, which reads the element's bounds, is zero.
absl::Status AlignByInput(Surface& surface, Element& element, Element& view,
                          const std::function<Point()>& shortfall, const Deadline& deadline);

// Brings an element near the view that is too far for the wheel, by the view's unlisted scroll bar.
absl::Status JumpTowards(Surface& surface, Element& element, Element& view,
                         const Deadline& deadline);

// Like VisitPages. The position of such a list cannot be read, so it does not return to it.
absl::StatusOr<bool> VisitPagesByInput(Surface& surface, Element& list, const Deadline& deadline,
                                       const std::function<absl::StatusOr<PageVerdict>()>& visit);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_SCROLLING_BY_INPUT_H_
