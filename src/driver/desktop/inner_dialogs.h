// Qt Quick and libadwaita draw dialogs inside their window. These functions make them act as
// windows.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_INNER_DIALOGS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_INNER_DIALOGS_H_

#include "src/driver/desktop/windows.h"

namespace panecheck::internal {

// The topmost one. A program without a tree has none.
std::optional<WindowRef> InnerDialogOf(const WindowRef& window);

// Like InnerDialogOf, for a wait that expects a real window first. A program that is opening or
// closing one is left alone for a moment.
std::optional<WindowRef> InnerDialogAfterPause(const WindowRef& window, const Deadline& wait);

absl::StatusOr<WindowState> StateOfInnerDialog(const WindowRef& dialog);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_INNER_DIALOGS_H_
