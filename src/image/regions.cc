#include "src/image/regions.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "absl/numeric/bits.h"
#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

// Marks in tiles of this size that touch, also at a corner, belong to one region.
constexpr int kTile = 8;
constexpr uint64_t kEachByte = 0x0101010101010101;

// The pixels of one kind in a tile: how many, and a bit for each column and row that has any.
struct Tile {
  uint8_t count = 0;
  uint8_t columns = 0;
  uint8_t rows = 0;
};

class Grid {
 public:
  explicit Grid(Size size)
      : columns_((size.width + kTile - 1) / kTile),
        rows_(static_cast<size_t>((size.height + kTile - 1) / kTile)) {}

  // `bits` has the lowest bit of each byte set for a marked pixel.
  void Add(int column, int y, uint64_t bits) {
    std::vector<Tile>& row = rows_[static_cast<size_t>(y / kTile)];
    if (row.empty()) row.resize(static_cast<size_t>(columns_));
    Tile& tile = row[static_cast<size_t>(column)];
    const auto count = static_cast<uint8_t>(bits * kEachByte >> 56);
    tile.count = static_cast<uint8_t>(tile.count + count);
    tile.columns |= static_cast<uint8_t>(bits * 0x0102040810204080 >> 56);
    tile.rows |= static_cast<uint8_t>(1 << (y % kTile));
    total_ += count;
  }

  int64_t total() const { return total_; }

  // Empties the grid.
  std::vector<ChangedRegion> TakeRegions(ChangeKind kind) {
    std::vector<ChangedRegion> regions;
    for (int y = 0; y < static_cast<int>(rows_.size()); ++y) {
      if (rows_[static_cast<size_t>(y)].empty()) continue;
      for (int x = 0; x < columns_; ++x) {
        if (Find({x, y}) == nullptr) continue;
        regions.push_back(TakeConnected({x, y}));
        regions.back().kind = kind;
      }
    }
    return regions;
  }

 private:
  Tile* Find(Point at) {
    if (at.x < 0 || at.y < 0 || at.x >= columns_ || at.y >= static_cast<int>(rows_.size())) {
      return nullptr;
    }
    std::vector<Tile>& row = rows_[static_cast<size_t>(at.y)];
    Tile* tile = row.empty() ? nullptr : &row[static_cast<size_t>(at.x)];
    return tile != nullptr && tile->count > 0 ? tile : nullptr;
  }

  ChangedRegion TakeConnected(Point start) {
    ChangedRegion region;
    std::vector<Point> open;
    const auto take = [&](Point at) {
      Tile* tile = Find(at);
      if (tile == nullptr) return;
      const int left = absl::countr_zero(tile->columns);
      const int top = absl::countr_zero(tile->rows);
      region.box = BoundingBox(region.box, {at.x * kTile + left, at.y * kTile + top,
                                            static_cast<int>(absl::bit_width(tile->columns)) - left,
                                            static_cast<int>(absl::bit_width(tile->rows)) - top});
      region.pixels += std::exchange(tile->count, 0);
      open.push_back(at);
    };
    for (take(start); !open.empty();) {
      const Point at = open.back();
      open.pop_back();
      for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) take(at + Point{dx, dy});
      }
    }
    return region;
  }

  int columns_;
  std::vector<std::vector<Tile>> rows_;
  int64_t total_ = 0;
};

void SortLargestFirst(std::vector<ChangedRegion>& regions) {
  std::stable_sort(regions.begin(), regions.end(),
                   [](const auto& a, const auto& b) { return a.pixels > b.pixels; });
}

// Shortens the list to fit kMostRegions, and returns one region that covers the removed regions.
std::optional<ChangedRegion> TakeSurplus(std::vector<ChangedRegion>& regions) {
  SortLargestFirst(regions);
  if (regions.size() <= kMostRegions) return std::nullopt;
  ChangedRegion rest = regions.back();
  for (regions.pop_back(); regions.size() >= kMostRegions; regions.pop_back()) {
    rest.box = BoundingBox(rest.box, regions.back().box);
    rest.pixels += regions.back().pixels;
  }
  return rest;
}

}  // namespace

RegionSummary FindRegions(const ImagePair& pair, const Marks& marks) {
  const Size size = marks.size();
  Grid changed(size);
  Grid noise(size);
  for (int y = 0; y < size.height; ++y) {
    if (!marks.touched(y)) continue;
    for (int x = 0; x < size.width; x += kTile) {
      uint64_t eight = 0;
      std::memcpy(&eight, marks.row(y) + x, kTile);
      if (size.width - x < kTile) eight &= (uint64_t{1} << 8 * (size.width - x)) - 1;
      if (const uint64_t bits = eight / kChanged & kEachByte) changed.Add(x / kTile, y, bits);
      if (const uint64_t bits = eight / kNoise & kEachByte) noise.Add(x / kTile, y, bits);
    }
  }
  RegionSummary summary = {changed.total(), noise.total(),
                           changed.TakeRegions(ChangeKind::kContent)};
  std::vector<ChangedRegion>& regions = summary.regions;
  const std::optional<ChangedRegion> other_changes = TakeSurplus(regions);
  ClassifyRegions(pair, marks, regions);
  SortLargestFirst(regions);
  if (other_changes) regions.push_back(*other_changes);

  // Do not report noise at the edge of a real change as a separate region.
  std::vector<ChangedRegion> forgiven = noise.TakeRegions(ChangeKind::kNoise);
  const auto is_fringe = [&](const ChangedRegion& patch) {
    return std::any_of(regions.begin(), regions.end(), [&](const ChangedRegion& change) {
      return Encloses(Grown(change.box, kTile), patch.box);
    });
  };
  forgiven.erase(std::remove_if(forgiven.begin(), forgiven.end(), is_fringe), forgiven.end());
  if (const auto other_noise = TakeSurplus(forgiven)) forgiven.push_back(*other_noise);
  regions.insert(regions.end(), forgiven.begin(), forgiven.end());
  return summary;
}

}  // namespace panecheck::internal
