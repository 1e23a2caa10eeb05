#include "src/tools/web/dual_comparison.h"

#include <cmath>

#include "src/image/compare.h"
#include "src/image/comparison_json.h"

namespace panecheck::internal::tools {

Json VerdictOf(const Comparison& automatic) {
  constexpr size_t kMostRegions = 20;
  Json regions = Json::array();
  const Json all = ToJson(automatic);
  for (const Json& region : ItemsOf(At(all, "regions"))) {
    if (regions.size() < kMostRegions && region["kind"] != "rendering_noise")
      regions.push_back(region);
  }
  return {{"verdict", automatic.passed ? "matches" : "differs"}, {"regions", regions}};
}

DualComparison CompareByBothMethods(const Image& baseline, const Image& actual,
                                    CompareOptions options) {
  CompareOptions automatic;
  automatic.ignore = options.ignore;
  automatic.threads = options.threads;
  options.method = Method::kPixelmatch;
  const MarkedComparison known = CompareAndMark(baseline, actual, options);
  const MarkedComparison exact = CompareAndMark(baseline, actual, automatic);
  const bool only_known = exact.comparison.passed && !known.comparison.passed;
  return {known.comparison, exact.comparison,
          EncodePng(PaintDiff(baseline, only_known ? known : exact, automatic))};
}

double Rounded(double value) {
  const double rounded = std::round(value * 1e6) / 1e6;
  return rounded == 0 ? value : rounded;
}

}  // namespace panecheck::internal::tools
