#include "src/base/error.h"

#include <array>
#include <ostream>

#include "absl/strings/cord.h"
#include "src/base/text.h"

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
// Each hint is stored as one letter for its kind, then its argument, then a zero byte.
constexpr const char* kHintsPayload = "panecheck/hints";

}  // namespace

std::string GeneralWording(const Hint& hint) {
  if (hint.kind == Hint::kDidYouMean) return Cat("Did you mean ", Quote(hint.argument), "?");
  if (hint.kind == Hint::kInstallPackage)
    return "On Debian and Ubuntu: sudo apt-get install " + hint.argument;
  return hint.kind == Hint::kText ? hint.argument : "";
}

absl::Status Error(ErrorCode code, std::string_view message, const Hint& hint) {
  absl::Status status = absl::UnknownError({message.data(), message.size()});
  status.SetPayload(kCodePayload, absl::Cord(std::string(1, static_cast<char>(code))));
  return WithHint(std::move(status), hint);
}

absl::Status WithHint(absl::Status status, const Hint& hint) {
  if (hint.kind == Hint::kText && hint.argument.empty()) return status;
  absl::Cord hints = status.GetPayload(kHintsPayload).value_or(absl::Cord());
  hints.Append(Cat(static_cast<char>('A' + hint.kind), hint.argument.c_str(), '\0'));
  status.SetPayload(kHintsPayload, hints);
  return status;
}

absl::Status WithMessage(const absl::Status& status, std::string_view message) {
  absl::Status reworded(status.code(), {message.data(), message.size()});
  status.ForEachPayload(
      [&](absl::string_view name, const absl::Cord& value) { reworded.SetPayload(name, value); });
  return reworded;
}

absl::Status Extend(const absl::Status& status, std::string_view text) {
  return WithMessage(status, MessageOf(status).append(text));
}

ErrorCode CodeOf(const absl::Status& status) {
  if (status.ok()) return ErrorCode::kOk;
  const auto payload = status.GetPayload(kCodePayload);
  return payload ? static_cast<ErrorCode>((*payload)[0]) : ErrorCode::kInternal;
}

std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

std::vector<Hint> HintsOf(const absl::Status& status) {
  std::vector<Hint> hints;
  const std::string payload(status.GetPayload(kHintsPayload).value_or(absl::Cord()));
  for (const std::string& part : Split(payload, '\0')) {
    if (!part.empty()) hints.emplace_back(static_cast<Hint::Kind>(part[0] - 'A'), part.substr(1));
  }
  return hints;
}

std::string HintText(const absl::Status& status, const HintWording& wording) {
  std::vector<std::string> lines;
  for (const Hint& hint : HintsOf(status)) {
    if (std::string line = wording(hint); !line.empty()) lines.push_back(std::move(line));
  }
  return Join(lines, "\n");
}

std::string Explain(const absl::Status& status, const HintWording& wording) {
  const std::string hints = HintText(status, wording);
  return hints.empty() ? MessageOf(status) : MessageOf(status) + "\n" + hints;
}

}  // namespace internal
}  // namespace panecheck
