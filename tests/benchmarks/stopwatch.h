#ifndef PANECHECK_TESTS_BENCHMARKS_STOPWATCH_H_
#define PANECHECK_TESTS_BENCHMARKS_STOPWATCH_H_

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace panecheck::test {

inline double MedianMilliseconds(int rounds, const std::function<void()>& work) {
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_BENCHMARKS_STOPWATCH_H_
