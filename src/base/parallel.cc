#include "src/base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace panecheck::internal {

int ThreadCount(int requested) {
  if (requested > 0) return requested;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void ParallelFor(size_t count, int threads, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next{0};
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  const size_t wanted = count < 2 ? 1 : std::min(count, static_cast<size_t>(ThreadCount(threads)));
  std::vector<std::thread> others;
  for (size_t i = 1; i < wanted; ++i) others.emplace_back(drain);
  drain();
  for (std::thread& other : others) other.join();
}

}  // namespace panecheck::internal
