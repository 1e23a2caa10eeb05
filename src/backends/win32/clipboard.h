// Clipboard text. Lines end with "\n" in this API, and with "\r\n" on the clipboard.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_CLIPBOARD_H_
#define PANECHECK_SRC_BACKENDS_WIN32_CLIPBOARD_H_

#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal::win32 {

absl::Status WriteClipboard(const std::string& text);
// Returns an empty string if the clipboard holds no text.
absl::StatusOr<std::string> ReadClipboard(const Deadline& deadline);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_CLIPBOARD_H_
