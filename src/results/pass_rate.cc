#include "src/results/pass_rate.h"

#include "src/base/text.h"

namespace panecheck {
namespace internal {
namespace {

// The probability that k runs, drawn without replacement, are all among the `wanted` runs.
double AllAmong(int wanted, int runs, int k) {
  double chance = 1;
  for (int drawn = 0; drawn < k; ++drawn)
    chance *= std::max(wanted - drawn, 0) / static_cast<double>(runs - drawn);
  return chance;
}

}  // namespace

PassRate EstimatePassRate(int runs, int passes, int k) {
  return {runs, passes, k, 1 - AllAmong(runs - passes, runs, k), AllAmong(passes, runs, k)};
}

}  // namespace internal

std::ostream& operator<<(std::ostream& out, const PassRate& rate) {
  return out << rate.passes << " of " << internal::Plural(rate.runs, "run") << " passed: pass@"
             << rate.k << " " << internal::FormatFixed(rate.pass_at_k, 2) << ", pass^" << rate.k
             << " " << internal::FormatFixed(rate.pass_hat_k, 2);
}

}  // namespace panecheck
