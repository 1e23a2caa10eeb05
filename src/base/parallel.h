#ifndef PANECHECK_SRC_BASE_PARALLEL_H_
#define PANECHECK_SRC_BASE_PARALLEL_H_

#include <cstddef>
#include <functional>

namespace panecheck::internal {

// Returns `requested`, or the number of usable cores if `requested` is 0.
int ThreadCount(int requested);

// Calls `work` for each index below `count`, on up to `threads` threads (0: one per core). No
// thread outlives the call, which keeps GoogleTest's death tests safe.
void ParallelFor(size_t count, int threads, const std::function<void(size_t)>& work);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_PARALLEL_H_
