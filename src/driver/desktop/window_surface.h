#ifndef PANECHECK_SRC_DRIVER_DESKTOP_WINDOW_SURFACE_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_WINDOW_SURFACE_H_

#include "src/driver/desktop/windows.h"
#include "src/driver/search.h"

namespace panecheck::internal {

// The root of a window's elements. Its open menus are among them, and its dialogs are not.
BoundSelector RootOf(WindowRef window);

struct WindowMatches : Found {
  WindowRef window;
};

// Returns the matches in the first of the windows that has any, or else no matches. `refine` may
// drop or reorder the matches of a window.
absl::StatusOr<WindowMatches> SearchWindows(
    const std::vector<WindowRef>& windows, const SelectorStep& step, const Deadline& deadline,
    const std::function<absl::Status(WindowMatches&)>& refine = nullptr);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_WINDOW_SURFACE_H_
