// The one loop that waits for a condition.

#ifndef PANECHECK_SRC_BASE_WAIT_H_
#define PANECHECK_SRC_BASE_WAIT_H_

#include <algorithm>
#include <thread>
#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

// Whether an error may go away by itself, as when an element has not appeared yet.
bool IsTransient(const absl::Status& status);

// Makes Retry return a transient error at once. An outer Retry sees it as transient again.
absl::Status StopRetrying(absl::Status status);

// Removes the mark of StopRetrying, and returns whether Retry may go on after this error.
bool MayRetry(absl::Status& status);

inline const absl::Status& StatusOf(const absl::Status& status) { return status; }  // NOLINT
template <typename T>
const absl::Status& StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// Calls `attempt` until it succeeds, fails with an error that is not transient, or the deadline
// passes. Between attempts it calls `source.WaitForChange(deadline)`.
//
// `attempt` returns a Status or a StatusOr. Its argument tells whether this is the last attempt,
// because a full explanation of a failure can take time. The last attempt starts after the
// deadline.
template <typename Source, typename Attempt>
auto Retry(Source&& source, const Deadline& deadline, const Attempt& attempt) {
  using Result = decltype(attempt(true));
  for (;; source.WaitForChange(deadline)) {
    const bool last = deadline.expired();
    Result result = attempt(last);
    if (result.ok()) return result;
    absl::Status error = StatusOf(result);
    if (!MayRetry(error) || last) return Result(std::move(error));
  }
}

// A source for Retry where nothing signals a change. It polls often at first, and then less often.
struct Polling {
  static void WaitForChange(const Deadline& deadline) {
    const Millis pause = std::clamp(deadline.elapsed() / 4, Millis(1), Millis(25));
    std::this_thread::sleep_for(std::min(pause, deadline.remaining()));
  }
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_WAIT_H_
