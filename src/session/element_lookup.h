// Finds the element that an assertion describes, and words the errors for a session file.

#ifndef PANECHECK_SRC_SESSION_ELEMENT_LOOKUP_H_
#define PANECHECK_SRC_SESSION_ELEMENT_LOOKUP_H_

#include "src/driver/desktop/window_surface.h"

namespace panecheck::internal::session {

struct ElementLookup {
  WindowRef window;  // Its dialogs are searched too.
  Query query;
  std::optional<int64_t> index;  // From 1.
};

// Searches once, as the desktop's tools do. With an index, there is at most one match.
absl::StatusOr<WindowMatches> MatchesOf(const ElementLookup& lookup, const Deadline& deadline);

// Fails unless there is exactly one match. A control is preferred to its label.
absl::StatusOr<BoundSelector> OnlyMatchOf(const ElementLookup& lookup, const Deadline& deadline);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_ELEMENT_LOOKUP_H_
