#include "src/driver/desktop/backend.h"

namespace panecheck::internal {

absl::Status NotResponding(int process_id, const Deadline& deadline) {
  return Error(
      ErrorCode::kNotResponding,
      Cat("The program ", ProcessName(process_id), " does not respond (", deadline.Waited(), ")."),
      Hint::kRaiseTimeout);
}

absl::Status NoTree(int process_id, const Deadline& deadline) {
  return Error(ErrorCode::kNoAccessibility,
               Cat("The program ", ProcessName(process_id),
                   " exposes no element tree for this window (", deadline.Waited(), ")."),
               Hint::kSearchPixels);
}

}  // namespace panecheck::internal
