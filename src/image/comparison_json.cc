#include "src/image/comparison_json.h"

#include <nlohmann/json.hpp>

#include "src/base/text.h"
#include "src/image/describe.h"

namespace panecheck::internal {
namespace {

Json ToJson(const ChangedRegion& region) {
  Json json = internal::ToJson(region.box);
  json["kind"] = KindName(region.kind);
  json["pixels"] = region.pixels;
  if (region.kind == ChangeKind::kColor)
    json.update({{"from", Cat(region.from)}, {"to", Cat(region.to)}});
  if (region.kind == ChangeKind::kMoved)
    json.update({{"dx", region.offset.x}, {"dy", region.offset.y}});
  return json;
}

}  // namespace

Json ToJson(Size size) { return {{"width", size.width}, {"height", size.height}}; }

Json ToJson(Point point) { return {{"x", point.x}, {"y", point.y}}; }

Json ToJson(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"width", rect.width}, {"height", rect.height}};
}

Json ToJson(const Comparison& comparison) {
  if (!comparison.error.empty()) return {{"passed", false}, {"error", comparison.error}};
  Json json = {{"passed", comparison.passed},
               {"status", Cat(comparison.status)},
               {"diff_pixels", comparison.diff_pixels},
               {"noise_pixels", comparison.noise_pixels},
               {"total_pixels", comparison.total_pixels},
               {"diff_percentage", comparison.diff_percentage},
               {"baseline_size", ToJson(comparison.baseline_size)},
               {"actual_size", ToJson(comparison.actual_size)},
               {"regions", Json::array()}};
  for (const ChangedRegion& region : comparison.regions) json["regions"].push_back(ToJson(region));
  if (const auto& ssim = comparison.ssim) {
    json["ssim"] = {
        {"mean", ssim->mean}, {"worst", ssim->worst}, {"worst_window", ToJson(ssim->worst_window)}};
  }
  return json;
}

}  // namespace panecheck::internal
