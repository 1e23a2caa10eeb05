#include "src/base/wait.h"

#include "absl/strings/cord.h"

namespace panecheck::internal {
namespace {

constexpr const char* kStopPayload = "panecheck/stop";

}  // namespace

bool IsTransient(const absl::Status& status) {
  const ErrorCode code = CodeOf(status);
  return code == ErrorCode::kTimeout || code == ErrorCode::kWindowNotFound ||
         code == ErrorCode::kWindowMinimized || code == ErrorCode::kElementNotFound ||
         code == ErrorCode::kElementNotReady || code == ErrorCode::kMultipleMatches ||
         code == ErrorCode::kNoAccessibility;
}

absl::Status StopRetrying(absl::Status status) {
  status.SetPayload(kStopPayload, absl::Cord());
  return status;
}

bool MayRetry(absl::Status& status) {
  return !status.ErasePayload(kStopPayload) && IsTransient(status);
}

}  // namespace panecheck::internal
