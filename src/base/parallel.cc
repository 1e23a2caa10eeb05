#include "src/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

#include "src/base/system.h"

namespace panecheck::internal {

int ThreadCount(int requested) { return requested > 0 ? requested : UsableCores(); }

void ParallelFor(size_t count, int threads, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next{0};
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  const size_t wanted = count < 2 ? 1 : std::min(count, static_cast<size_t>(ThreadCount(threads)));
  std::vector<std::thread> others;
  others.reserve(wanted);
  try {
    for (size_t i = 1; i < wanted; ++i) others.emplace_back(drain);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no room for another thread. The threads that exist do all the work.
  }
  drain();
  for (std::thread& other : others) other.join();
}

}  // namespace panecheck::internal
