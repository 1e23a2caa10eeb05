// The comparison methods. Each returns a Mark for every pixel. The marks of ignored regions are
// cleared afterwards.
#ifndef PANECHECK_SRC_IMAGE_METHODS_H_
#define PANECHECK_SRC_IMAGE_METHODS_H_

#include <optional>
#include <string_view>
#include <vector>

#include "panecheck/comparison.h"
#include "src/image/marks.h"

namespace panecheck::internal {

Marks MarkAuto(const ImagePair& pair, double unused);
Marks MarkChannels(const ImagePair& pair, double tolerance);
Marks MarkPixelmatch(const ImagePair& pair, double threshold);
Marks MarkSsim(const ImagePair& pair, double lowest_score);

// Measures SSIM over the windows that touch no ignored region.
SsimScore MeasureSsim(const ImagePair& pair, const std::vector<Rect>& ignore);

struct MethodInfo {
  Method method;
  std::string_view name;
  Marks (*mark)(const ImagePair& pair, double threshold);
  double default_threshold;
  double largest_threshold;  // 0 if the method takes no threshold.
};

const std::vector<MethodInfo>& AllMethods();
const MethodInfo& InfoOf(Method method);
std::optional<Method> MethodNamed(std::string_view name);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_METHODS_H_
