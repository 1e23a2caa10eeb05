#include "src/base/error.h"

#include <array>
#include <ostream>

#include "absl/strings/cord.h"

namespace panecheck {
namespace {

constexpr std::array kCodeNames = {"Ok",
                                   "InvalidArgument",
                                   "Timeout",
                                   "Mismatch",
                                   "NotInstalled",
                                   "ProgramExited",
                                   "NotResponding",
                                   "DisplayLost",
                                   "WindowNotFound",
                                   "InvalidWindowHandle",
                                   "WindowMinimized",
                                   "MonitorNotFound",
                                   "OffScreen",
                                   "ElementNotFound",
                                   "MultipleMatches",
                                   "ElementNotReady",
                                   "NoAccessibility",
                                   "Unsupported",
                                   "BaselineMissing",
                                   "FileError",
                                   "Skipped",
                                   "Internal",
                                   "ConnectionFailed",
                                   "ProtocolError",
                                   "ModelError",
                                   "LimitReached",
                                   "RecordingMissing",
                                   "Drift",
                                   "Cancelled",
                                   "NotAllowed",
                                   "HttpError",
                                   "ScriptError",
                                   "UnexpectedDialog",
                                   "LoginFailed",
                                   "ArtifactNotFound"};
static_assert(kCodeNames.size() == static_cast<size_t>(ErrorCode::kArtifactNotFound) + 1);

}  // namespace

std::ostream& operator<<(std::ostream& out, ErrorCode code) {
  return out << kCodeNames.at(static_cast<size_t>(code));
}

namespace internal {
namespace {

constexpr const char* kCodePayload = "panecheck/code";
constexpr const char* kHintPayload = "panecheck/hint";

}  // namespace

absl::Status Error(ErrorCode code, std::string_view message, std::string_view hint) {
  absl::Status status = absl::UnknownError({message.data(), message.size()});
  status.SetPayload(kCodePayload, absl::Cord(std::string(1, static_cast<char>(code))));
  if (!hint.empty()) status.SetPayload(kHintPayload, absl::Cord(std::string(hint)));
  return status;
}

ErrorCode CodeOf(const absl::Status& status) {
  if (status.ok()) return ErrorCode::kOk;
  const auto payload = status.GetPayload(kCodePayload);
  return payload ? static_cast<ErrorCode>((*payload)[0]) : ErrorCode::kInternal;
}

std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

std::string HintOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kHintPayload);
  return payload ? std::string(*payload) : std::string();
}

std::string Explain(const absl::Status& status) {
  const std::string hint = HintOf(status);
  return hint.empty() ? MessageOf(status) : MessageOf(status) + "\n" + hint;
}

bool MayPass(const absl::Status& status) {
  switch (CodeOf(status)) {
    case ErrorCode::kTimeout:
    case ErrorCode::kWindowNotFound:
    case ErrorCode::kWindowMinimized:
    case ErrorCode::kElementNotFound:
    case ErrorCode::kElementNotReady:
    case ErrorCode::kMultipleMatches:
    case ErrorCode::kNoAccessibility:
      return true;
    default:
      return false;
  }
}

absl::Status Extend(const absl::Status& status, std::string_view text) {
  if (status.ok()) return status;
  return Error(CodeOf(status), MessageOf(status).append(text), HintOf(status));
}

}  // namespace internal
}  // namespace panecheck
