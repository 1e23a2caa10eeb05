#include "src/image/auto_edges.h"

#include <algorithm>
#include <cstdlib>

#include "src/base/rects.h"
#include "src/image/auto_cell.h"

namespace panecheck::internal {
namespace {

Color ColorNearest(const Image& image, Point at) {
  return image.At(
      {std::clamp(at.x, 0, image.width() - 1), std::clamp(at.y, 0, image.height() - 1)});
}

bool AreAlike(Color a, Color b) {
  return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue),
                   std::abs(a.alpha - b.alpha)}) <= kRoundingLevels;
}

template <typename Predicate>
bool AllChangedPixels(const Marks& marks, const Rect& box, const Predicate& holds) {
  const Rect part = Intersection(box, RectAt({}, marks.size()));
  for (int y = part.y; y < part.bottom(); ++y) {
    for (int x = part.x; x < part.right(); ++x) {
      if (marks.row(y)[x] == kChanged && !holds(Point{x, y})) return false;
    }
  }
  return true;
}

// Whether the channel is neither the lowest nor the highest of the 3x3 pixels round `at`.
bool LiesBetween(const Image& image, Point at, uint8_t Color::*channel) {
  const int own = image.At(at).*channel;
  bool lower = false;
  bool higher = false;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      const int other = ColorNearest(image, at + Point{x, y}).*channel;
      lower |= other < own - kRoundingLevels;
      higher |= other > own + kRoundingLevels;
    }
  }
  return lower && higher;
}

// Whether the pixel is the tip of a step, of an area that lies on the side `inwards` of it. The
// area must widen further on. Otherwise the pixel is a square corner, or the end of a line.
bool IsStep(const Image& image, Point at, Point inwards) {
  constexpr int kLongestStep = 8;
  const auto inside = [&](int x, int y) {
    return AreAlike(ColorNearest(image, at + Point{x * inwards.x, y * inwards.y}), image.At(at));
  };
  if (!inside(1, 0) || !inside(0, 1) || !inside(1, 1) || inside(-1, 0) || inside(0, -1))
    return false;
  for (int i = 1; i <= kLongestStep && inside(i, 0); ++i) {
    if (inside(i, -1)) return true;
  }
  for (int i = 1; i <= kLongestStep && inside(0, i); ++i) {
    if (inside(-1, i)) return true;
  }
  return false;
}

}  // namespace

bool OnlySmoothingDiffers(const ImagePair& pair, const Marks& marks, const Rect& box) {
  return AllChangedPixels(marks, box, [&](Point at) {
    constexpr std::array kChannels = {&Color::red, &Color::green, &Color::blue, &Color::alpha};
    return std::all_of(kChannels.begin(), kChannels.end(), [&](auto channel) {
      return std::abs(pair.a.At(at).*channel - pair.b.At(at).*channel) <= kRoundingLevels ||
             LiesBetween(pair.a, at, channel) || LiesBetween(pair.b, at, channel);
    });
  });
}

bool OnlyStairStepsDiffer(const ImagePair& pair, const Marks& marks, const Rect& box) {
  return AllChangedPixels(marks, box, [&](Point at) {
    constexpr std::array<Point, 4> kDiagonals = {{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
    return std::any_of(kDiagonals.begin(), kDiagonals.end(), [&](Point inwards) {
      return IsStep(pair.a, at, inwards) && IsStep(pair.b, at, Point{} - inwards);
    });
  });
}

}  // namespace panecheck::internal
