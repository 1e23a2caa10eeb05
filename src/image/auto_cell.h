// The measurements of the auto method on one cell of 4x4 pixels.
//
// Whatever moves by less than a pixel changes a slightly blurred picture by its slope times the
// distance. So the motion of a neighbourhood can be fitted by least squares, and what the fit
// leaves unexplained is a change of content.
#ifndef PANECHECK_SRC_IMAGE_AUTO_CELL_H_
#define PANECHECK_SRC_IMAGE_AUTO_CELL_H_

#include <array>
#include <cstdint>

#include "src/image/kernels.h"

namespace panecheck::internal {

constexpr int kCellSide = 4;
// Levels by which rounding and dithering may change a channel.
constexpr int kRoundingLevels = 2;
// Up to so many weakly changed pixels are the smoothing of a corner.
constexpr int kFewPixels = 8;
// How many pixels beyond a cell are read.
constexpr int kCellReach = 3;

// In pixels. `spread` is how much further red has gone than green, and green than blue: a third of
// a pixel between grey and LCD smoothing.
struct Motion {
  float x = 0;
  float y = 0;
  float spread = 0;
};

// The sums of the normal equations, which add up over cells.
struct MotionSums {
  std::array<float, 9> values = {};

  void Add(const MotionSums& other);
  Motion Solve() const;
};

// What cells contribute to the verdict on a patch of them.
struct Tally {
  bool changed = false;  // Settled: some pixel has changed beyond doubt.
  bool strong = false;   // Some pixel changed by a good part of the contrast round it.
  bool dent = false;     // Some pixel changed in the middle of a thin line.
  int pixels = 0;        // Those that differ by more than rounding.
  int cores = 0;         // Those of them that are the darkest or lightest round, as in a stroke.
  std::array<float, 4> net = {};  // The sum of the differences, by channel.
  float gross = 0;                // The sum of their sizes.
  float edges = 0;                // The sum of the slopes: a measure of how much ink there is.
  std::array<float, 4> net_unexplained = {};
  float energy = 0;       // The sum of the squared blurred differences...
  float unexplained = 0;  // ...and of what the motion leaves of them.
  Motion motion;          // Weighted by energy, as is the next.
  float distance = 0;

  void Add(const Tally& other);
};

class Cell {
 public:
  // `a` and `b` point at the cell's first pixel. Returns false, without measuring all, if a pixel
  // changed where one of the images is flat: there nothing can have moved.
  bool Measure(const Rgba* a, const Rgba* b, size_t stride);

  const MotionSums& sums() const { return sums_; }
  Tally Judge(const Motion& fitted) const;

 private:
  template <typename T>
  using Lanes = std::array<T, kCellSide * kCellSide * 4>;  // Each channel of each pixel.

  bool MeasureContrast(const uint8_t* a, const uint8_t* b, ptrdiff_t stride);
  void MeasureSlopes(const uint8_t* a, const uint8_t* b, ptrdiff_t stride);

  Tally tally_;
  MotionSums sums_;
  // Of the blurred images: their difference, and the slopes and curvature of their mean.
  Lanes<float> difference_;
  Lanes<float> slope_x_;
  Lanes<float> slope_y_;
  Lanes<float> bend_;
  // By pixel: how much may stay unexplained.
  std::array<float, size_t{kCellSide} * kCellSide> allowance_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_CELL_H_
