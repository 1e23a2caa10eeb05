// Tells an error box from other dialogs, such as a start-up tip or a question.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_ERROR_BOXES_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_ERROR_BOXES_H_

#include <optional>
#include <string>

#include "src/driver/desktop/windows.h"

namespace panecheck::internal {

// Returns the dialog's text if it is an error box. No toolkit tells that reliably, so this goes by
// the title, the wording and the icon.
std::optional<std::string> TextOfErrorBox(const WindowRef& dialog);

// The rules for wording, which know only English.
bool IsErrorTitle(const std::string& title);
bool IsErrorText(const std::string& text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_ERROR_BOXES_H_
