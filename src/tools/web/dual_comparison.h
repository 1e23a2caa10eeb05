// A comparison by pixelmatch, whose numbers callers know, beside one by `auto`, which misses
// nothing.

#ifndef PANECHECK_TOOLS_WEB_TWO_VERDICTS_H_
#define PANECHECK_TOOLS_WEB_TWO_VERDICTS_H_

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
  // `verdict`, and the largest `regions` of real change.
  Json Verdict() const;
};

// Of the options, the method is not used, and the threshold and `ssim` are for pixelmatch.
DualComparison CompareTwice(const Image& baseline, const Image& actual, CompareOptions options);

// To six decimals, since more would only cost tokens.
double Rounded(double value);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_TOOLS_WEB_TWO_VERDICTS_H_
