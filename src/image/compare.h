#ifndef PANECHECK_SRC_IMAGE_COMPARE_H_
#define PANECHECK_SRC_IMAGE_COMPARE_H_

#include <string>

#include "panecheck/comparison.h"
#include "src/base/error.h"
#include "src/image/marks.h"
#include "src/image/png.h"

namespace panecheck::internal {

// A comparison, with the marks that its diff image is drawn from. If the sizes differ, the marks
// cover what the images share from their top left corners.
struct MarkedComparison {
  Comparison comparison;
  Marks marks;
};

absl::Status CheckOptions(const CompareOptions& options);

MarkedComparison CompareAndMark(const Image& baseline, const Image& actual,
                                const CompareOptions& options);

IndexedImage PaintDiff(const Image& baseline, const MarkedComparison& result,
                       const CompareOptions& options);

// Fails if the regions together cover the whole image, because a check could then never fail.
absl::Status RequireSomethingLeft(const std::vector<Rect>& ignore, Size size);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_COMPARE_H_
