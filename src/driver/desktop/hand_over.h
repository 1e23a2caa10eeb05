// Programs that exit with 0 at once, and leave it to another process to show their window.
//
// Many editors pass their arguments to an instance that runs already. On Windows a launcher may
// also have the system start the real program, as those of Notepad and Calculator do.

#ifndef PANECHECK_SRC_DRIVER_DESKTOP_HAND_OVER_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_HAND_OVER_H_

#include <vector>

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

// Whether a window of the program may still appear, although the program has finished.
bool MayHaveHandedOver(DesktopDriver& desktop, RunningProgram& program);

// Returns the windows in `all` opened by the program, its descendants, or another process for it.
std::vector<WindowState> WindowsOf(DesktopDriver& desktop, RunningProgram& program,
                                   const std::vector<WindowState>& all);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_HAND_OVER_H_
