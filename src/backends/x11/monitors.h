// Monitors through RandR, in the root window's coordinates.
#ifndef PANECHECK_SRC_BACKENDS_X11_MONITORS_H_
#define PANECHECK_SRC_BACKENDS_X11_MONITORS_H_

#include <vector>

#include "panecheck/window_state.h"
#include "src/backends/x11/connection.h"

namespace panecheck::internal::x11 {

absl::StatusOr<std::vector<Monitor>> ReadMonitors(Connection& x);

// Assigns an output of the dummy driver to each rectangle. The first is the primary monitor.
absl::Status ArrangeMonitors(Connection& x, const std::vector<Rect>& monitors);

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_MONITORS_H_
