// The measurements of the auto method on one cell of 4x4 pixels.
//
// A motion of less than a pixel changes a slightly blurred image by its gradient times the
// distance. So the motion of a neighbourhood can be fitted by least squares. What the fit leaves
// unexplained is the residual.
#ifndef PANECHECK_SRC_IMAGE_AUTO_CELL_H_
#define PANECHECK_SRC_IMAGE_AUTO_CELL_H_

#include <array>
#include <cstddef>

namespace panecheck::internal {

constexpr int kCellSide = 4;
// Levels by which rounding and dithering may change a channel.
constexpr int kRoundingLevels = 2;
// How many pixels beyond a cell are read.
constexpr int kCellReach = 4;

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

  void Add(const MotionSums& other) {
    for (size_t i = 0; i < values.size(); ++i) values[i] += other.values[i];
  }
  Motion Solve() const;
  // How much of the squared difference this motion explains.
  float Explained(const Motion& motion) const;
  // Whether nearly all slopes are horizontal, or nearly all vertical.
  bool IsStraightEdge() const;
};

// The directions in which a motion may explain a difference. Spread always may.
enum Freedom : size_t { kNoMotion, kHorizontalMotion, kAnyMotion, kFreedoms };

using ByChannel = std::array<float, 4>;

// Measurements of any number of cells. A sample is one channel of one pixel. Its contrast is the
// range of that channel in the 3x3 pixels round it.
struct Tally {
  bool changed = false;  // Some sample changed where one of the images is flat.
  float samples = 0;     // How many differ by more than rounding.
  float strength = 0;    // The largest difference of a sample, as a share of its contrast.
  std::array<float, kFreedoms> residual = {};  // The largest residual, likewise.
  float energy = 0;                            // The sum of the squared blurred differences...
  float unexplained = 0;                       // ...and of the squared residuals.
  ByChannel ink = {};     // The sum of the slopes, which grows with the amount of ink.
  ByChannel net = {};     // The sum of the differences that are more than rounding.
  ByChannel gained = {};  // The sum of the residuals.
  MotionSums sums;

  void Add(const Tally& other);
};

// What Kernels::measure_cell finds, and Kernels::fit_cell needs.
struct Cell {
  static constexpr size_t kSamples = size_t{kCellSide} * kCellSide * 4;
  using Samples = std::array<float, kSamples>;

  // The difference of the blurred images, and the slopes and curvature of their mean.
  alignas(32) Samples difference;
  Samples slope_x;
  Samples slope_y;
  Samples bend;
  Samples weight;  // One over the contrast, or 0 for a sample that differs only by rounding.
  Tally tally;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_CELL_H_
