#include "src/results/subject.h"

namespace panecheck::internal {

absl::StatusOr<bool> Watcher::Until(const Deadline& deadline, const std::function<bool()>& done) {
  const Deadline with_overtime(deadline.remaining() + kSteadyTime * 3 / 2);
  bool kept_steady = false;
  return Retry(subject_, with_overtime, [&](bool last) -> absl::StatusOr<bool> {
    // Read the clock first, so that the duration of a slow snapshot does not count as steady time.
    const Clock::time_point asked_at = Clock::now();
    const absl::StatusOr<bool> changed = subject_.Observe(deadline);
    if (!changed.ok()) {
      changed_at_.reset();
      return subject_.live() && !deadline.expired() ? changed.status()
                                                    : StopRetrying(changed.status());
    }
    if (*changed || !changed_at_) changed_at_ = Clock::now();
    steady_ = !subject_.live() || asked_at - *changed_at_ >= kSteadyTime;
    if (steady_ || !kept_steady) subject_.KeepLatest();
    kept_steady |= steady_;
    if (done()) return true;
    if (last || !subject_.live() || (steady_ && deadline.expired())) return false;
    return Error(ErrorCode::kTimeout, "It is still changing.");
  });
}

}  // namespace panecheck::internal
