// Compares images twice: with pixelmatch, whose numbers are familiar to callers, and with the
// `auto` method, which misses no change.

#ifndef PANECHECK_SRC_TOOLS_WEB_DUAL_COMPARISON_H_
#define PANECHECK_SRC_TOOLS_WEB_DUAL_COMPARISON_H_

#include <nlohmann/json.hpp>

#include "panecheck/comparison.h"
#include "src/base/json.h"

namespace panecheck::internal::tools {

constexpr double kUsualThreshold = 0.1;

struct DualComparison {
  Comparison pixelmatch;
  Comparison automatic;
  std::string diff_png;

  bool same_size() const { return automatic.baseline_size == automatic.actual_size; }
};

// Returns `verdict` and the largest changed `regions`, without rendering noise.
Json VerdictOf(const Comparison& automatic);

// Ignores `options.method`. The threshold applies only to the pixelmatch comparison.
DualComparison CompareByBothMethods(const Image& baseline, const Image& actual,
                                    CompareOptions options);

// Rounds to six decimals, because more digits would only cost tokens.
double Rounded(double value);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_DUAL_COMPARISON_H_
