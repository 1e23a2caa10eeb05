// Groups marked pixels into regions, and tells what happened in each.
#ifndef PANECHECK_SRC_IMAGE_REGIONS_H_
#define PANECHECK_SRC_IMAGE_REGIONS_H_

#include <vector>

#include "panecheck/comparison.h"
#include "src/image/marks.h"

namespace panecheck::internal {

constexpr size_t kMostRegions = 100;

struct RegionSummary {
  int64_t changed_pixels = 0;
  int64_t noise_pixels = 0;
  std::vector<ChangedRegion> regions;  // See Comparison::regions.
};

RegionSummary FindRegions(const ImagePair& pair, const Marks& marks);

// Sets the kind of each region of real change, and joins those that are parts of one move.
void ClassifyRegions(const ImagePair& pair, const Marks& marks,
                     std::vector<ChangedRegion>& regions);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_REGIONS_H_
