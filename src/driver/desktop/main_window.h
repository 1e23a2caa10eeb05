// Follows a starting program to the window that a test means.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_MAIN_WINDOW_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_MAIN_WINDOW_H_

#include "src/driver/desktop/windows.h"

namespace panecheck::internal {

// Waits for the program's main window, and until that can take input. Passes over a splash screen
// and a progress box. If `wanted` is given, it alone decides which window that is.
absl::StatusOr<WindowRef> AwaitMainWindow(const std::shared_ptr<DesktopDriver>& desktop,
                                          const std::shared_ptr<RunningProgram>& program,
                                          const Deadline& deadline,
                                          const std::optional<WindowSearch>& wanted = std::nullopt);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_MAIN_WINDOW_H_
