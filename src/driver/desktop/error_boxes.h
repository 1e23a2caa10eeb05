// Tells an error box from other dialogs, such as a start-up tip or a question.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_ERROR_BOXES_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_ERROR_BOXES_H_

#include <optional>
#include <string>

#include "src/driver/desktop/windows.h"

namespace panecheck::internal {

struct ErrorBox {
  WindowState window;
  std::string text;
};

// Finds an open error box of the program that the test has not looked at. No toolkit marks error
// boxes reliably, so this goes by the title, the wording and the icon.
std::optional<ErrorBox> FindUnseenErrorBox(const std::shared_ptr<DesktopDriver>& desktop,
                                           const RunningProgram& program);

// The rules for wording, which know only English.
bool IsErrorTitle(const std::string& title);
bool IsErrorText(const std::string& text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_ERROR_BOXES_H_
