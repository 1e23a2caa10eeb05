// The clipboard's text. Its line ends are "\n" for us, and "\r\n" for programs.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_CLIPBOARD_H_
#define PANECHECK_SRC_BACKENDS_WIN32_CLIPBOARD_H_

#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal::win32 {

absl::Status WriteClipboard(const std::string& text);
// Empty if it holds no text.
absl::StatusOr<std::string> ReadClipboard(const Deadline& deadline);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_CLIPBOARD_H_
