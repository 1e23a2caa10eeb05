// The measurements of the auto method on one cell of 4x4 pixels.
//
// A motion of less than a pixel changes a slightly blurred image by its gradient times the
// distance. So the motion of a neighbourhood can be fitted by least squares. Whatever the fit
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
// Up to this many weakly changed pixels count as the anti-aliasing of a corner.
constexpr int kFewPixels = 8;
// How many pixels beyond a cell are read.
constexpr int kCellReach = 3;

// A motion in pixels. `spread` is how much further red moved than green, and green than blue. It is
// a third of a pixel between greyscale and LCD anti-aliasing.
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

// Measurements that are summed over the cells of a patch to decide whether the patch changed.
struct Tally {
  bool changed = false;  // Some pixel has certainly changed.
  bool strong = false;   // Some pixel changed by a large part of its local contrast.
  bool dent = false;     // Some pixel changed in the middle of a thin line.
  int pixels = 0;        // The number of pixels that differ by more than rounding.
  int cores = 0;         // How many of those are locally darkest or lightest, as in a stroke.
  std::array<float, 4> net = {};  // The sum of the differences, by channel.
  float gross = 0;                // The sum of the absolute differences.
  float edges = 0;                // The sum of the slopes: a measure of how much ink there is.
  std::array<float, 4> net_unexplained = {};
  float energy = 0;       // The sum of the squared blurred differences...
  float unexplained = 0;  // ...and of the squared residuals after the motion fit.
  Motion motion;          // This and `distance` are weighted by energy.
  float distance = 0;

  void Add(const Tally& other);
};

class Cell {
 public:
  // `a` and `b` point at the cell's first pixel. Returns false early if a pixel changed where one
  // of the images is flat, because motion cannot explain such a change.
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
  // The difference of the blurred images, and the slopes and curvature of their mean.
  Lanes<float> difference_;
  Lanes<float> slope_x_;
  Lanes<float> slope_y_;
  Lanes<float> bend_;
  // For each pixel, the difference that may stay unexplained.
  std::array<float, size_t{kCellSide} * kCellSide> allowance_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_CELL_H_
