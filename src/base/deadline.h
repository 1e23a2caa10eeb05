#ifndef PANECHECK_SRC_BASE_DEADLINE_H_
#define PANECHECK_SRC_BASE_DEADLINE_H_

#include <algorithm>
#include <chrono>
#include <string>

#include "src/base/text.h"

namespace panecheck::internal {

using Clock = std::chrono::steady_clock;
using Millis = std::chrono::milliseconds;

// A program always gets this long to answer a question, however short the timeout. Otherwise a
// short wait for something to appear would call a healthy program on a busy machine hung.
constexpr Millis kShortestPatience{2000};

// The end of a wait, on a clock that never jumps. It remembers its start, for messages.
class Deadline {
 public:
  explicit Deadline(Millis timeout)
      : start_(Clock::now()), end_(start_ + std::clamp<Millis>(timeout, Millis(0), kLongest)) {}

  bool expired() const { return Clock::now() >= end_; }
  Millis remaining() const {
    return std::max(Millis(0), std::chrono::ceil<Millis>(end_ - Clock::now()));
  }
  Millis elapsed() const { return std::chrono::duration_cast<Millis>(Clock::now() - start_); }

  // This deadline, or `limit` from now if that comes first.
  Deadline AtMost(Millis limit) const { return Deadline(std::min(limit, remaining())); }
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
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_DEADLINE_H_
