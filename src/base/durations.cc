#include "src/base/durations.h"

#include "absl/time/time.h"

namespace panecheck::internal {

absl::StatusOr<Millis> ParseDuration(const std::string& text) {
  absl::Duration duration;
  if (absl::ParseDuration(AsciiLower(Join(Split(text, ' '), "")), &duration) &&
      duration >= absl::ZeroDuration()) {
    return absl::ToChronoMilliseconds(duration);
  }
  return Invalid(Cat(Quote(text), " is not a duration with a unit, such as 500ms or 10s."));
}

}  // namespace panecheck::internal
