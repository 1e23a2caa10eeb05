#include "src/results/masks.h"

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/rects.h"
#include "src/image/png.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

constexpr std::string_view kCoveredKeyword = "panecheck";
constexpr int kCoveredFormat = 1;

}  // namespace

std::string WithCoveredParts(std::string png, const std::vector<Mask>& masks) {
  const std::vector<Rect> ignored = RegionsToIgnore(masks, {});
  Json covered = Json::object();
  for (const Mask& mask : masks) {
    for (const Rect& part : Subtract(mask.covered, ignored))
      covered[Checksum(mask.locator)].push_back({part.x, part.y, part.width, part.height});
  }
  if (covered.empty()) return png;
  return WithPngText(std::move(png), kCoveredKeyword,
                     DumpLine({{"format", kCoveredFormat}, {"covered", covered}}));
}

CoveredParts CoveredPartsOf(std::string_view png) {
  const std::string_view text = PngText(png, kCoveredKeyword);
  if (text.empty()) return {};
  const Json chunk = ParseJson(text).value_or(nullptr);
  CoveredParts parts;
  for (const auto& [locator, rects] : MembersOf(At(chunk, "covered"))) {
    for (const Json& rect : ItemsOf(rects)) {
      if (ItemsOf(rect).size() != 4) continue;
      const auto number = [&](size_t i) {
        return static_cast<int>(
            std::clamp<int64_t>(IntegerOf(rect[i]).value_or(0), 0, kLongestSide));
      };
      parts[locator].push_back({number(0), number(1), number(2), number(3)});
    }
  }
  return parts;
}

std::vector<Rect> RegionsToIgnore(const std::vector<Mask>& masks, const CoveredParts& in_baseline) {
  std::vector<Rect> regions;
  for (const Mask& mask : masks) {
    const auto covered = in_baseline.find(Checksum(mask.locator));
    const std::vector<Rect> parts =
        covered == in_baseline.end() ? mask.visible : Subtract(mask.visible, covered->second);
    regions.insert(regions.end(), parts.begin(), parts.end());
  }
  return regions;
}

}  // namespace panecheck::internal
