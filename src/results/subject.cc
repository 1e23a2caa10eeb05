#include "src/results/subject.h"

namespace panecheck::internal {

absl::StatusOr<bool> Watcher::Look(const Deadline& deadline) {
  // Read the clock first, so that the duration of a slow snapshot does not count as steady time.
  const Clock::time_point asked_at = Clock::now();
  const auto may_reach = [&](Millis time) {
    return time > Millis(0) &&
           (!changed_at_ || (unchanged_for_ < time && asked_at - *changed_at_ >= time));
  };
  if (may_reach(steady_time_) || may_reach(lasting_time_))
    PC_RETURN_IF_ERROR(subject_.CatchUp(deadline));
  PC_ASSIGN_OR_RETURN(const bool changed, subject_.Observe(deadline));
  const bool is_first = !changed_at_;
  if (changed || is_first) changed_at_ = Clock::now();
  if (is_first) changed_at_ = subject_.UnchangedSince().value_or(*changed_at_);
  unchanged_for_ = subject_.live() ? std::max(asked_at - *changed_at_, Clock::duration::zero())
                                   : Clock::duration::max();
  return changed && !is_first;
}

void Watcher::WaitForChange(const Deadline& deadline) {
  if (!changed_at_ || steady()) return subject_.WaitForChange(deadline);
  subject_.WaitForChange(
      Deadline(std::chrono::ceil<Millis>(*changed_at_ + steady_time_ - Clock::now())));
}

absl::StatusOr<bool> Watcher::Until(const Deadline& deadline, const std::function<bool()>& done) {
  // A state that began in time may always prove to be lasting. Later states get only this long.
  constexpr Millis kOvertime = 3 * kSteadyTime;
  std::optional<Deadline> overtime;
  bool changed_late = false;
  bool kept_steady = false;
  return Retry(*this, Deadline(Millis::max()), [&](bool) -> absl::StatusOr<bool> {
    const bool asked_late = deadline.expired();
    const absl::StatusOr<bool> changed = Look(deadline);
    if (!changed.ok()) {
      changed_at_.reset();
      return subject_.live() && !deadline.expired() ? changed.status()
                                                    : StopRetrying(changed.status());
    }
    changed_late |= asked_late && *changed;
    if (deadline.expired() && !overtime) overtime.emplace(kOvertime);
    if (steady() || !kept_steady) subject_.KeepLatest();
    kept_steady |= steady();
    if (done()) return true;
    if (!subject_.live() || (overtime && (lasting() || (changed_late && overtime->expired()))))
      return false;
    return Error(ErrorCode::kTimeout, "It is still changing.");
  });
}

}  // namespace panecheck::internal
