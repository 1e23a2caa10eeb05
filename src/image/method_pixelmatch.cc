// The method of pixelmatch 7.2: the YIQ colour distance of Kotsarenko and Ramos (2010), and the
// anti-aliasing detector of Vysniauskas (2009). The counts must be exactly the same, so whatever
// the vector code cannot settle is computed in doubles, in the order that the formulas give.

#include <array>
#include <cmath>
#include <cstring>

#include "absl/numeric/bits.h"
#include "src/image/methods.h"

namespace panecheck::internal {
namespace {

constexpr double kLargestDistance = 35215;

using Triple = std::array<double, 3>;

// The colour differences of two pixels. Translucent pixels are first blended over a background that
// varies with the pixel's index, so that no colour matches transparency everywhere.
Triple Differences(Rgba p, Rgba q, int64_t number) {
  const int p_alpha = Channel(p, 3);
  const int q_alpha = Channel(q, 3);
  Triple differences = {};
  if (p_alpha == 255 && q_alpha == 255) {
    for (int c = 0; c < 3; ++c) differences[static_cast<size_t>(c)] = Channel(p, c) - Channel(q, c);
    return differences;
  }
  constexpr Triple kPeriods = {1, 1.618033988749895, 2.618033988749895};
  for (int c = 0; c < 3; ++c) {
    const auto index = static_cast<size_t>(c);
    const auto cell = static_cast<int64_t>(static_cast<double>(number * 4) / kPeriods[index]);
    const int background = cell % 2 == 0 ? 48 : 207;
    differences[index] =
        (Channel(p, c) * p_alpha - Channel(q, c) * q_alpha - background * (p_alpha - q_alpha)) /
        255.0;
  }
  return differences;
}

double Brightness(const Triple& d) {
  return d[0] * 0.29889531 + d[1] * 0.58662247 + d[2] * 0.11448223;
}

double Distance(const Triple& d) {
  const double luma = Brightness(d);
  const double in_phase = d[0] * 0.59597799 - d[1] * 0.27417610 - d[2] * 0.32180189;
  const double quadrature = d[0] * 0.21147017 - d[1] * 0.52261711 + d[2] * 0.31114694;
  return 0.5053 * luma * luma + 0.299 * in_phase * in_phase + 0.1957 * quadrature * quadrature;
}

class BandJudge {
 public:
  BandJudge(const ImagePair& pair, const Band& band, double threshold)
      : pair_(pair),
        band_(band),
        size_(pair.size()),
        width_(static_cast<size_t>(band.width)),
        limit_(kLargestDistance * threshold * threshold) {
    // The integer estimate of the distance's root is off by less than this.
    constexpr double kError = 0.1;
    const double root = std::sqrt(limit_);
    low_ = static_cast<int>(std::pow(std::max(root - kError, 0.0) * kYiqScale, 2));
    high_ = static_cast<int>(std::pow((root + kError) * kYiqScale, 2)) + 1;
  }

  void MarkRow(int y, uint8_t* marks) {
    pair_.kernels.mark_yiq(band_.a.row(y), band_.b.row(y), width_, low_, high_, marks);
    // Check eight marks at a time. Most are final already, as noise or as flat in both images.
    constexpr uint64_t kEach = 0x0101010101010101;
    const uint8_t* solid = nullptr;
    for (int start = 0; start < size_.width; start += 8) {
      uint64_t eight = 0;
      std::memcpy(&eight, marks + start, std::min<size_t>(8, width_ - static_cast<size_t>(start)));
      if ((eight & kEach * (kChanged | kUndecided)) == 0) continue;
      if (solid == nullptr) {
        for (int near = std::max(y - 1, 0); near <= std::min(y + 1, size_.height - 1); ++near) {
          FindSolid(near);
        }
        solid = SolidRow(y);
      }
      uint64_t solids = 0;
      std::memcpy(&solids, solid + start, 8);
      for (uint64_t open = (eight >> 2 | (eight >> 1 & ~solids)) & kEach; open != 0;
           open &= open - 1) {
        const int x = start + absl::countr_zero(open) / 8;
        marks[x] = Settle({x, y}, marks[x]);
      }
    }
  }

 private:
  uint8_t Settle(Point at, uint8_t mark) const {
    if (mark == kUndecided) {
      const Triple d = Differences(band_.a.row(at.y)[at.x], band_.b.row(at.y)[at.x], Number(at));
      if (Distance(d) <= limit_) return kNoise;
    }
    return IsSmoothing(band_.a, at) || IsSmoothing(band_.b, at) ? kNoise : kChanged;
  }

  int64_t Number(Point at) const { return int64_t{at.y} * size_.width + at.x; }
  bool Inside(int x, int y) const {
    return x >= 0 && y >= 0 && x < size_.width && y < size_.height;
  }
  bool OnEdge(Point at) const { return !Inside(at.x - 1, at.y - 1) || !Inside(at.x + 1, at.y + 1); }

  // An anti-aliased pixel lies on a gradient: it has a darker and a lighter neighbour and at most
  // two equal neighbours, and one end of the gradient is solid.
  bool IsSmoothing(const Strip& image, Point at) const {
    const bool on_edge = OnEdge(at);
    const Rgba middle = image.row(at.y)[at.x];
    int level = on_edge ? 1 : 0;
    double lowest = 0;
    double highest = 0;
    Point lightest;
    Point darkest;
    for (int x = at.x - 1; x <= at.x + 1; ++x) {
      for (int y = at.y - 1; y <= at.y + 1; ++y) {
        if ((x == at.x && y == at.y) || (on_edge && !Inside(x, y))) continue;
        const Rgba other = image.row(y)[x];
        const double step =
            other == middle ? 0 : Brightness(Differences(middle, other, Number(at)));
        if (step == 0 && ++level > 2) return false;
        if (step < lowest) std::tie(lowest, lightest) = std::pair(step, Point{x, y});
        if (step > highest) std::tie(highest, darkest) = std::pair(step, Point{x, y});
      }
    }
    return lowest != 0 && highest != 0 &&
           (SolidRow(lightest.y)[lightest.x] != 0 || SolidRow(darkest.y)[darkest.x] != 0);
  }

  // The image's edge counts as one equal neighbour.
  bool IsFlatAtEdge(const Strip& image, Point at) const {
    int equal = 0;
    for (int y = at.y - 1; y <= at.y + 1; ++y) {
      for (int x = at.x - 1; x <= at.x + 1; ++x) {
        equal += Inside(x, y) && image.row(y)[x] == image.row(at.y)[at.x] ? 1 : 0;
      }
    }
    return equal >= 3;  // The pixel itself stands in for the edge.
  }

  // Solid means flat in both images. The last three rows are kept.
  const uint8_t* SolidRow(int y) const { return solid_[static_cast<size_t>(y % 3)].data(); }

  void FindSolid(int y) {
    const auto slot = static_cast<size_t>(y % 3);
    if (solid_y_[slot] == y) return;
    solid_y_[slot] = y;
    solid_[slot].resize(width_ + 8);
    flat_b_.resize(width_);
    uint8_t* solid = solid_[slot].data();
    const uint8_t* flat_b = flat_b_.data();
    pair_.kernels.find_flat(band_.a.row(y), band_.a.stride(), width_, solid);
    pair_.kernels.find_flat(band_.b.row(y), band_.b.stride(), width_, flat_b_.data());
    for (size_t x = 0, end = width_; x < end; ++x) solid[x] &= flat_b[x];
    const bool edge_row = y == 0 || y == size_.height - 1;
    for (int x = 0; x < size_.width; x += edge_row ? 1 : std::max(size_.width - 1, 1)) {
      solid[x] = IsFlatAtEdge(band_.a, {x, y}) && IsFlatAtEdge(band_.b, {x, y}) ? 1 : 0;
    }
  }

  const ImagePair& pair_;
  const Band& band_;
  Size size_;
  size_t width_;
  double limit_;
  int low_;
  int high_;
  std::array<std::vector<uint8_t>, 3> solid_;
  std::array<int, 3> solid_y_ = {-1, -1, -1};
  std::vector<uint8_t> flat_b_;
};

}  // namespace

Marks MarkPixelmatch(const ImagePair& pair, double threshold) {
  Marks marks(pair.size());
  ForEachDifferentBand(pair, 2, 0, [&](const Band& band) {
    BandJudge judge(pair, band, threshold);
    for (int y = band.top; y < band.bottom; ++y) judge.MarkRow(y, marks.WritableRow(y));
  });
  return marks;
}

}  // namespace panecheck::internal
