#ifndef PANECHECK_SRC_BASE_POSIX_SPIN_WAIT_H_
#define PANECHECK_SRC_BASE_POSIX_SPIN_WAIT_H_

#include <poll.h>
#include <sched.h>

#include "src/base/deadline.h"

namespace panecheck::internal {

// poll() for a fast exchange of messages. Waking a sleeping core takes longer than a small request,
// so this spins briefly before it sleeps, provided that the previous reply came quickly.
class SpinWait {
 public:
  int Poll(pollfd* fds, nfds_t count, int timeout_ms) {
    constexpr std::chrono::microseconds kMoment{400};
    if (timeout_ms == 0) return poll(fds, count, 0);
    const Clock::time_point end = Clock::now() + kMoment;
    int ready = 0;
    while (was_prompt_ && (ready = poll(fds, count, 0)) == 0 && Clock::now() < end) sched_yield();
    if (ready == 0) ready = poll(fds, count, timeout_ms);
    was_prompt_ = Clock::now() < end;
    return ready;
  }

 private:
  bool was_prompt_ = false;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_POSIX_SPIN_WAIT_H_
