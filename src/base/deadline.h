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

// A program always gets this long to answer a question, however short the timeout. Otherwise a
// short wait for something to appear would call a healthy program on a busy machine hung.
constexpr Millis kMinimumTimeout{2000};

// The end of a wait, on a clock that never jumps. It remembers its start, for messages.
class Deadline {
 public:
  // Once another thread sets `cancelled`, the time is up.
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
  // This deadline, or `floor` from now if that comes last: the last round of a wait still gets
  // the time to ask its question.
  Deadline AtLeast(Millis floor) const { return Deadline(std::max(floor, remaining())); }

  // "waited 5.0 s"
  std::string Waited() const { return "waited " + FormatDuration(elapsed()); }

 private:
  // Keeps "for ever" from overflowing the clock and poll()'s argument.
  static constexpr std::chrono::hours kLongest{24 * 20};

  Clock::time_point start_;
  Clock::time_point end_;
  const std::atomic<bool>* cancelled_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_DEADLINE_H_
