// Distinguishes moves and colour changes from other changes. The result affects only the message,
// not the verdict, so a sample of a large region is enough.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>

#include "src/base/rects.h"
#include "src/image/regions.h"

namespace panecheck::internal {
namespace {

constexpr int kRounding = 4;
constexpr int kFarthestInLine = 64;  // Moves along one axis are tried this far...
constexpr int kFarthestAslant = 8;   // ...and all others this far.
constexpr size_t kSampleSize = 400;

Rgba ClampedPixel(const Image& image, Point at) {
  const int x = std::clamp(at.x, 0, image.width() - 1);
  const uint8_t* bytes = image.row(std::clamp(at.y, 0, image.height() - 1)) +
                         static_cast<size_t>(x) * BytesPerPixel(image.format());
  const bool blue_first =
      image.format() == PixelFormat::kBgra || image.format() == PixelFormat::kBgrx;
  const bool opaque = image.format() == PixelFormat::kRgb || image.format() == PixelFormat::kBgrx;
  return ToRgba({bytes[blue_first ? 2 : 0], bytes[1], bytes[blue_first ? 0 : 2],
                 opaque ? uint8_t{255} : bytes[3]});
}

struct Sample {
  Point at;
  Rgba a;
  Rgba b;
};

// Returns changed pixels from all over the region, in a scattered order.
std::vector<Sample> SampleOf(const ImagePair& pair, const Marks& marks,
                             const ChangedRegion& region) {
  const Rect& box = region.box;
  const int64_t surplus = region.pixels / static_cast<int64_t>(kSampleSize);
  const int row_step = static_cast<int>(std::clamp<int64_t>(surplus / 8, 1, box.height / 32 + 1));
  const int64_t step = (surplus / row_step) | 1;
  std::vector<Point> points;
  int64_t seen = 0;
  for (int y = box.y; y < box.bottom(); y += row_step) {
    for (int x = box.x; x < box.right(); ++x) {
      if (marks.row(y)[x] != kChanged || seen-- > 0) continue;
      points.push_back({x, y});
      seen = step - 1;
    }
  }
  std::vector<Sample> samples;
  for (size_t i = 0; i < points.size(); ++i) {
    const Point at = points[i * 104729 % points.size()];
    samples.push_back({at, ClampedPixel(pair.a, at), ClampedPixel(pair.b, at)});
  }
  return samples;
}

const std::vector<Point>& OffsetsNearestFirst() {
  static const auto* const kOffsets = [] {
    auto* offsets = new std::vector<Point>;
    for (int distance = 1; distance <= kFarthestInLine; ++distance) {
      for (int dy = -distance; dy <= distance; ++dy) {
        const int dx = distance - std::abs(dy);
        if (dx != 0 && dy != 0 && std::max(dx, std::abs(dy)) > kFarthestAslant) continue;
        offsets->push_back({dx, dy});
        if (dx != 0) offsets->push_back({-dx, dy});
      }
    }
    return offsets;
  }();
  return *kOffsets;
}

// Whether each changed pixel's new colour came from `-offset` and its old colour went to `+offset`.
// A box that only grew also passes this test, so the caller also checks KeepsItsInk.
bool Explains(const ImagePair& pair, const std::vector<Sample>& samples, Point offset) {
  size_t misses = 0;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    if (ChannelsApart(sample.b, ClampedPixel(pair.a, sample.at - offset)) <= kRounding &&
        ChannelsApart(sample.a, ClampedPixel(pair.b, sample.at + offset)) <= kRounding) {
      continue;
    }
    if (++misses > std::min(samples.size() / 16, 1 + i / 8)) return false;
  }
  return true;
}

std::optional<Point> FindOffset(const ImagePair& pair, const std::vector<Sample>& samples) {
  for (const Point offset : OffsetsNearestFirst()) {
    if (Explains(pair, samples, offset)) return offset;
  }
  return std::nullopt;
}

bool KeepsItsInk(const std::vector<Sample>& samples) {
  int64_t net = 0;
  int64_t gross = 0;
  for (int c = 0; c < 4; ++c) {
    int64_t sum = 0;
    for (const Sample& sample : samples) {
      sum += Channel(sample.b, c) - Channel(sample.a, c);
      gross += std::abs(Channel(sample.b, c) - Channel(sample.a, c));
    }
    net += std::abs(sum);
  }
  return net * 2 < gross;
}

bool HasOtherColor(const Image& image, const Rect& box, Rgba color) {
  for (const Point corner : {box.position(), Point{box.right() - 1, box.y},
                             Point{box.x, box.bottom() - 1}, box.center()}) {
    if (ChannelsApart(ClampedPixel(image, corner), color) > kRounding) return true;
  }
  return false;
}

// A colour has changed if the same shapes are there: each colour became one other colour, all in
// the same direction, and nothing appeared from or vanished into its background.
void FindRecolouring(const ImagePair& pair, const std::vector<Sample>& samples,
                     ChangedRegion& region) {
  std::map<Rgba, std::pair<Rgba, int>> became;
  std::map<Rgba, Rgba> was;
  size_t errors = 0;
  for (const Sample& sample : samples) {
    auto& [target, count] = became.try_emplace(sample.a, sample.b, 0).first->second;
    const Rgba source = was.try_emplace(sample.b, sample.a).first->second;
    const int slack = kRounding + ChannelsApart(sample.a, sample.b) / 4;
    errors += ChannelsApart(target, sample.b) > slack || ChannelsApart(source, sample.a) > slack
                  ? 1U
                  : 0U;
    ++count;
  }
  if (errors * 10 > samples.size() || KeepsItsInk(samples)) return;

  // Pick the commonest change, favouring large ones. For text, that is the middle of the strokes.
  const auto weight = [](const auto& entry) {
    return entry.second.second * std::pow(ChannelsApart(entry.first, entry.second.first), 3);
  };
  const auto& [from, to] = *std::max_element(
      became.begin(), became.end(), [&](auto& x, auto& y) { return weight(x) < weight(y); });
  const Rect around = Grown(region.box, 1);
  const bool whole_image = Encloses(region.box, RectAt({}, pair.size()));
  if (!whole_image &&
      (!HasOtherColor(pair.a, around, from) || !HasOtherColor(pair.b, around, to.first))) {
    return;
  }
  region.kind = ChangeKind::kColor;
  region.from = ToColor(from);
  region.to = ToColor(to.first);
}

// Whether one region lies in the other's path, as the two ends of a moved box do.
bool InLine(const Rect& a, const Rect& b, Point offset) {
  const bool share_rows = a.y < b.bottom() && b.y < a.bottom();
  const bool share_columns = a.x < b.right() && b.x < a.right();
  return (offset.x != 0 && share_rows) || (offset.y != 0 && share_columns) ||
         Overlap(Grown(a, 8), b);
}

}  // namespace

void ClassifyRegions(const ImagePair& pair, const Marks& marks,
                     std::vector<ChangedRegion>& regions) {
  struct Group {
    ChangedRegion whole;
    std::vector<Sample> samples;
    std::vector<std::pair<ChangedRegion, std::vector<Sample>>> parts;
  };
  std::vector<Group> groups;
  for (const ChangedRegion& region : regions) {
    const std::vector<Sample> samples = SampleOf(pair, marks, region);
    auto group = std::find_if(groups.begin(), groups.end(), [&](const Group& other) {
      const Point offset = other.whole.offset;
      return offset != Point{} && InLine(other.whole.box, region.box, offset) &&
             Explains(pair, samples, offset);
    });
    if (group == groups.end()) {
      group = groups.emplace(groups.end());
      group->whole.kind = ChangeKind::kMoved;
      group->whole.offset = FindOffset(pair, samples).value_or(Point{});
    }
    group->whole.box = BoundingBox(group->whole.box, region.box);
    group->whole.pixels += region.pixels;
    group->samples.insert(group->samples.end(), samples.begin(), samples.end());
    group->parts.emplace_back(region, samples);
  }
  regions.clear();
  for (Group& group : groups) {
    if (group.whole.offset != Point{} && KeepsItsInk(group.samples)) {
      regions.push_back(group.whole);
      continue;
    }
    for (auto& [region, samples] : group.parts) {
      if (!samples.empty()) FindRecolouring(pair, samples, region);
      regions.push_back(region);
    }
  }
}

}  // namespace panecheck::internal
