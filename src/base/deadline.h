#ifndef PANECHECK_SRC_BASE_DEADLINE_H_
#define PANECHECK_SRC_BASE_DEADLINE_H_

#include <algorithm>
#include <atomic>
#include <chrono>
#include <string>

#include "src/base/text.h"

namespace panecheck::internal {

using Clock = std::chrono::steady_clock;
using Millis = std::chrono::milliseconds;

// A program always gets this long to answer a request, however short the timeout is. Otherwise a
// short wait could report a healthy program on a busy machine as hung.
constexpr Millis kMinimumTimeout{2000};

// The end of a wait, on a monotonic clock. It also stores the start time, for messages.
class Deadline {
 public:
  // The deadline expires early when another thread sets `cancelled`.
  explicit Deadline(Millis timeout, const std::atomic<bool>* cancelled = nullptr)
      : start_(Clock::now()),
        end_(start_ + std::clamp<Millis>(timeout, Millis(0), kLongest)),
        cancelled_(cancelled) {}

  bool cancelled() const { return cancelled_ != nullptr && *cancelled_; }
  bool expired() const { return Clock::now() >= end_ || cancelled(); }
  Millis remaining() const {
    if (cancelled()) return Millis(0);
    return std::max(Millis(0), std::chrono::ceil<Millis>(end_ - Clock::now()));
  }
  Millis elapsed() const { return std::chrono::duration_cast<Millis>(Clock::now() - start_); }

  // This deadline, or `limit` from now if that comes first.
  Deadline AtMost(Millis limit) const { return Deadline(std::min(limit, remaining()), cancelled_); }
  // This deadline, or `floor` from now if that is later. This gives the last attempt of a wait
  // enough time for its request.
  Deadline AtLeast(Millis floor) const { return Deadline(std::max(floor, remaining())); }

  // "waited 5.0 s"
  std::string Waited() const { return "waited " + FormatDuration(elapsed()); }

 private:
  // Caps an "infinite" timeout, which would overflow the clock and the argument of poll().
  static constexpr std::chrono::hours kLongest{24 * 20};

  Clock::time_point start_;
  Clock::time_point end_;
  const std::atomic<bool>* cancelled_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_DEADLINE_H_
