// Sends messages to another program's windows, which may be slow or hung.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_MESSAGES_H_
#define PANECHECK_SRC_BACKENDS_WIN32_MESSAGES_H_

#include <string>

#include "src/base/error.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {

int ProcessOf(HWND window);
std::string ClassOf(HWND window);
inline bool HasStyle(HWND window, DWORD style) {
  return (static_cast<DWORD>(GetWindowLongW(window, GWL_STYLE)) & style) == style;
}

// Sends a series of messages. After the first failure, such as a timeout, the rest are skipped.
class MessageSender {
 public:
  explicit MessageSender(const Deadline& deadline) : deadline_(deadline) {}

  // Returns 0 if there is no reply. A destroyed window is not an error.
  LRESULT Send(HWND window, UINT message, WPARAM first = 0, LPARAM second = 0);
  // Returns the window's text, with "\n" line endings.
  std::string TextOf(HWND window);

  const Deadline& deadline() const { return deadline_; }
  const absl::Status& status() const { return status_; }
  void Fail(const absl::Status& status) { status_.Update(status); }

 private:
  Deadline deadline_;
  absl::Status status_;
};

// Waits until the window's thread has handled all pending input and messages and has painted, or
// until the window is destroyed.
absl::Status AwaitIdle(HWND window, const Deadline& deadline);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_MESSAGES_H_
