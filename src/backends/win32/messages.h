// Talking to another program's windows, which may be slow or hung.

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

// A series of questions. Once one has gone unanswered, the others are not asked.
class Conversation {
 public:
  explicit Conversation(const Deadline& deadline) : deadline_(deadline) {}

  // 0 if there is no answer. A window that has gone is no error.
  LRESULT Send(HWND window, UINT message, WPARAM first = 0, LPARAM second = 0);
  // With "\n" for each line end.
  std::string TextOf(HWND window);

  const Deadline& deadline() const { return deadline_; }
  const absl::Status& status() const { return status_; }
  void Fail(const absl::Status& status) { status_.Update(status); }

 private:
  Deadline deadline_;
  absl::Status status_;
};

// Returns when the window's thread has dealt with all the input and messages that it has been sent,
// and has painted; or the window is gone.
absl::Status AwaitIdle(HWND window, const Deadline& deadline);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_MESSAGES_H_
