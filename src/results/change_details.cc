#include "src/results/change_details.h"

#include <vector>

#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/comparison_json.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

constexpr size_t kRegionsNamed = 5;
constexpr int kContext = 32;

std::string ChecksumOfPart(const Image& image, const Rect& box) {
  const Image part = image.Crop(box).Copy();
  if (part.empty()) return "";
  return Checksum({reinterpret_cast<const char*>(part.row(0)),
                   4 * static_cast<size_t>(PixelCount(part.size()))});
}

}  // namespace

Json ChangeDetails(const Image& baseline, const Image& actual, const Comparison& comparison,
                   const RegionNamer& namer) {
  const Json all = ToJson(comparison);
  Json details = {{"regions", Json::array()}};
  for (const char* name : {"diff_pixels", "diff_percentage", "baseline_size", "actual_size"})
    details[name] = At(all, name);
  std::vector<std::string> changes;
  if (baseline.size() != actual.size()) changes.push_back(Cat(baseline.size(), ">", actual.size()));
  for (size_t i = 0; i < comparison.regions.size(); ++i) {
    const ChangedRegion& region = comparison.regions[i];
    if (region.kind == ChangeKind::kNoise) continue;
    Json& listed = details["regions"].emplace_back(At(all, "regions")[i]);
    if (namer && i < kRegionsNamed) listed["element"] = namer(region.box);
    // The same digit may change in a year and in a price. So the pixels beside a region count too,
    // and so does its element, or else its position.
    const std::string& element = StringOf(At(listed, "element"));
    const Rect wide = {region.box.x - kContext, region.box.y, region.box.width + 2 * kContext,
                       region.box.height};
    changes.push_back(Cat(element.empty() ? Cat(region.box) : element, region.box.size(),
                          ChecksumOfPart(baseline, wide), ChecksumOfPart(actual, wide)));
  }
  details["whole_change"] = Checksum(Join(changes, "\n"));
  return details;
}

}  // namespace panecheck::internal
