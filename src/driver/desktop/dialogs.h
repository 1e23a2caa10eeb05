// Handles the common dialogs: file choosers and prompts about unsaved changes. Buttons are found by
// their English names, because the private desktop's language is English.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_DIALOGS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_DIALOGS_H_

#include "src/driver/desktop/windows.h"

namespace panecheck::internal {

// `window` is the file dialog, or the window that opens it. Returns when the dialog has closed.
absl::Status ChooseFile(const WindowRef& window, const Path& file, bool overwrite,
                        const Deadline& deadline);

absl::Status CloseDiscardingChanges(const WindowRef& window, const Deadline& deadline);

// Answers a prompt that a request to close has opened, so that the program quits without saving.
// Returns false if no button is known to do that.
absl::StatusOr<bool> AgreeToQuit(const WindowRef& prompt, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_DIALOGS_H_
