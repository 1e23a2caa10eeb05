#include "src/desktop/platform.h"

namespace panecheck::internal {

absl::Status NotResponding(int process_id, const Deadline& deadline) {
  return Error(
      ErrorCode::kNotResponding,
      Cat("The program ", ProcessName(process_id), " does not respond (", deadline.Waited(), ")."),
      "If it is only busy for that long, pass a longer .timeout.");
}

absl::Status NoTree(int process_id, const Deadline& deadline) {
  return Error(
      ErrorCode::kNoAccessibility,
      Cat("The program ", ProcessName(process_id), " exposes no element tree for this window (",
          deadline.Waited(), ")."),
      "Use FindOnScreen with a text or a picture, or the window's mouse() and keyboard().");
}

}  // namespace panecheck::internal
