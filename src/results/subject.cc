#include "src/results/subject.h"

namespace panecheck::internal {

absl::StatusOr<bool> Watcher::Until(const Deadline& deadline, const std::function<bool()>& done) {
  constexpr Millis kOvertime = kSteadyTime * 3 / 2;
  Deadline with_overtime(deadline.remaining() + kOvertime);
  bool kept_steady = false;
  return Retry(subject_, with_overtime, [&](bool last) -> absl::StatusOr<bool> {
    // Read the clock first, so that the duration of a slow snapshot does not count as steady time.
    const Clock::time_point asked_at = Clock::now();
    const bool asked_in_time = !changed_at_ || !deadline.expired();
    const absl::StatusOr<bool> changed = subject_.Observe(deadline);
    if (!changed.ok()) {
      changed_at_.reset();
      return subject_.live() && !deadline.expired() ? changed.status()
                                                    : StopRetrying(changed.status());
    }
    if (*changed || !changed_at_) changed_at_ = Clock::now();
    // A slow snapshot must not use up the time in which it could prove to be steady.
    if (asked_in_time && deadline.expired()) with_overtime = Deadline(kOvertime);
    steady_ = !subject_.live() || asked_at - *changed_at_ >= kSteadyTime;
    if (steady_ || !kept_steady) subject_.KeepLatest();
    kept_steady |= steady_;
    if (done()) return true;
    if (last || !subject_.live() || (steady_ && deadline.expired())) return false;
    return Error(ErrorCode::kTimeout, "It is still changing.");
  });
}

}  // namespace panecheck::internal
