// Kernels::measure_cell and Kernels::fit_cell. Each set of kernels includes this file inside its
// own namespace, so that the compiler turns the loops into the vector code of that instruction set.
//
// The loops have fixed lengths and keep the sums of their lanes apart, so all sets give the same
// results. The including file provides <algorithm>, <array>, <cmath> and auto_cell.h.

// The samples in one row of a cell.
inline constexpr size_t kCellRow = size_t{kCellSide} * 4;
using CellLanes = std::array<float, 8>;
using CellBytes = std::array<uint8_t, Cell::kSamples>;

inline float LargestOf(const CellLanes& lanes) {
  ByChannel four;
  for (size_t c = 0; c < 4; ++c) four[c] = std::max(lanes[c], lanes[c + 4]);
  return std::max(std::max(four[0], four[2]), std::max(four[1], four[3]));
}

inline ByChannel SumByChannel(const CellLanes& lanes) {
  ByChannel four;
  for (size_t c = 0; c < 4; ++c) four[c] = lanes[c] + lanes[c + 4];
  return four;
}

inline float SumOf(const CellLanes& lanes) {
  const ByChannel four = SumByChannel(lanes);
  return (four[0] + four[2]) + (four[1] + four[3]);
}

// Unlike std::min and std::max, these return values, which compilers vectorise more readily.
template <typename T>
inline T Lesser(T a, T b) {
  return a < b ? a : b;
}
template <typename T>
inline T Greater(T a, T b) {
  return a > b ? a : b;
}

// The range of each sample's channel in 3 rows, and in kReach columns on each side.
template <ptrdiff_t kReach>
inline CellBytes ContrastIn(const uint8_t* cell, ptrdiff_t stride) {
  std::array<uint8_t, Cell::kSamples + 2 * kCellRow> low;
  std::array<uint8_t, Cell::kSamples + 2 * kCellRow> high;
  for (size_t y = 0; y < kCellSide + 2; ++y) {
    const uint8_t* left = cell + stride * (static_cast<ptrdiff_t>(y) - 1) - 4 * kReach;
#pragma GCC unroll 1
    for (size_t i = 0; i < kCellRow; ++i) {
      uint8_t least = left[i];
      uint8_t most = left[i];
      for (size_t x = 1; x <= 2 * kReach; ++x) {
        least = Lesser(least, left[i + 4 * x]);
        most = Greater(most, left[i + 4 * x]);
      }
      low[y * kCellRow + i] = least;
      high[y * kCellRow + i] = most;
    }
  }
  CellBytes contrast;
  for (size_t i = 0; i < contrast.size(); ++i) {
    contrast[i] =
        static_cast<uint8_t>(Greater(Greater(high[i], high[i + kCellRow]), high[i + 2 * kCellRow]) -
                             Lesser(Lesser(low[i], low[i + kCellRow]), low[i + 2 * kCellRow]));
  }
  return contrast;
}

// Whether a sample changed where one of the images is flat, or by more than its contrast.
inline bool ExceedsContrast(const CellBytes& change, const CellBytes& in_a, const CellBytes& in_b) {
  constexpr uint8_t kFlat = 6;
  uint8_t excess = 0;
  for (size_t i = 0; i < change.size(); ++i) {
    const uint8_t least = Lesser(in_a[i], in_b[i]);
    const auto limit =
        least <= kFlat ? static_cast<uint8_t>(least + (least >> 1)) : Greater(in_a[i], in_b[i]);
    excess |= static_cast<uint8_t>(Greater(change[i], limit) - limit);
  }
  return excess != 0;
}

// Returns false if the cell has certainly changed.
inline bool MeasureContrast(const uint8_t* a, const uint8_t* b, ptrdiff_t stride, Cell& cell) {
  const CellBytes in_a = ContrastIn<1>(a, stride);
  const CellBytes in_b = ContrastIn<1>(b, stride);
  CellBytes beyond_rounding;
  std::array<int16_t, kCellRow> net = {};
  for (size_t y = 0; y < kCellSide; ++y) {
    const uint8_t* p = a + stride * static_cast<ptrdiff_t>(y);
    const uint8_t* q = b + stride * static_cast<ptrdiff_t>(y);
#pragma GCC unroll 1
    for (size_t i = 0; i < kCellRow; ++i) {
      const auto apart = static_cast<uint8_t>(Greater(p[i], q[i]) - Lesser(p[i], q[i]));
      const auto beyond =
          static_cast<uint8_t>(Greater<uint8_t>(apart, kRoundingLevels) - kRoundingLevels);
      beyond_rounding[y * kCellRow + i] = beyond;
      net[i] = static_cast<int16_t>(net[i] + (p[i] - q[i]) * Lesser<uint8_t>(beyond, 1));
    }
  }
  // Two stems of small type can blur into a flat area, but not into a wide one.
  if (ExceedsContrast(beyond_rounding, in_a, in_b) &&
      ExceedsContrast(beyond_rounding, ContrastIn<2>(a, stride), ContrastIn<2>(b, stride)))
    return false;
  uint8_t differing = 0;
  CellBytes contrast;
  for (size_t i = 0; i < contrast.size(); ++i) {
    differing = static_cast<uint8_t>(differing + Lesser<uint8_t>(beyond_rounding[i], 1));
    contrast[i] = Greater<uint8_t>(Greater(in_a[i], in_b[i]), 1);
  }
  Cell::Samples strength;
  for (size_t i = 0; i < contrast.size(); ++i) {
    const float weight = static_cast<float>(Lesser<uint8_t>(beyond_rounding[i], 1)) /
                         static_cast<float>(contrast[i]);
    cell.weight[i] = weight;
    strength[i] = weight * static_cast<float>(beyond_rounding[i]);
  }
  CellLanes strongest = {};
  for (size_t i = 0; i < strength.size(); i += strongest.size()) {
#pragma GCC unroll 1
    for (size_t c = 0; c < strongest.size(); ++c)
      strongest[c] = Greater(strongest[c], strength[i + c]);
  }
  for (size_t c = 0; c < 4; ++c)
    cell.tally.net[c] = static_cast<float>(net[c] + net[c + 4] + net[c + 8] + net[c + 12]);
  cell.tally.samples = differing;
  cell.tally.strength = LargestOf(strongest);
  return true;
}

// Blurs by 1-2-1 vertically and 1-4-6-4-1 horizontally. Glyphs have subpixel positions and
// smoothing horizontally, so thin stems alias most that way.
inline void MeasureSlopes(const uint8_t* a, const uint8_t* b, ptrdiff_t stride, Cell& cell) {
  // The rows begin 4 pixels left of the cell, and 2 rows above it.
  constexpr size_t kWide = 3 * kCellRow;
  constexpr size_t kRows = kCellSide + 4;
  std::array<int16_t, kWide * kRows> sum;
  std::array<int16_t, kWide * kRows> difference;
  for (size_t y = 0; y < kRows; ++y) {
    const ptrdiff_t left = stride * (static_cast<ptrdiff_t>(y) - 2) - ptrdiff_t{kCellRow};
    const uint8_t* p = a + left;
    const uint8_t* q = b + left;
    for (size_t i = 0; i < kWide; ++i) {
      sum[y * kWide + i] = static_cast<int16_t>(p[i] + q[i]);
      difference[y * kWide + i] = static_cast<int16_t>(p[i] - q[i]);
    }
  }
  const auto down = [](const int16_t* at) {
    return static_cast<int16_t>(at[0] + 2 * at[kWide] + at[2 * kWide]);
  };
  const auto across = [](const int16_t* at) {
    return static_cast<int16_t>(at[0] + at[16] + 4 * (at[4] + at[12]) + 6 * at[8]);
  };
  for (size_t i = 0; i < kWide * (kRows - 2); ++i) sum[i] = down(&sum[i]);
  for (size_t i = 0; i < kWide * kCellSide; ++i) difference[i] = down(&difference[i + kWide]);
  // These rows begin 2 pixels left of the cell, and 1 row above it.
  std::array<std::array<int16_t, 2 * kCellRow>, kCellSide + 2> blurred;
  for (size_t y = 0; y < blurred.size(); ++y) {
    for (size_t i = 0; i < 2 * kCellRow; ++i) blurred[y][i] = across(&sum[y * kWide + i]);
  }
  const auto level = [](int value) { return static_cast<float>(static_cast<int16_t>(value)); };
  for (size_t y = 0; y < kCellSide; ++y) {
    const auto& row = blurred[y + 1];
#pragma GCC unroll 1
    for (size_t i = 0; i < kCellRow; ++i) {
      const size_t at = y * kCellRow + i;
      cell.difference[at] = level(across(&difference[y * kWide + i + 8])) / 64;
      cell.slope_x[at] = level(row[i + 12] - row[i + 4]) / 256;
      cell.slope_y[at] = level(blurred[y + 2][i + 8] - blurred[y][i + 8]) / 256;
      cell.bend[at] = std::abs(level(row[i + 4] + row[i + 12] - 2 * row[i + 8])) / 128;
    }
  }
}

inline bool MeasureCell(const Rgba* a, const Rgba* b, size_t stride, Cell& cell) {
  const auto* a_bytes = reinterpret_cast<const uint8_t*>(a);
  const auto* b_bytes = reinterpret_cast<const uint8_t*>(b);
  const auto byte_stride = static_cast<ptrdiff_t>(stride * sizeof(Rgba));
  if (!MeasureContrast(a_bytes, b_bytes, byte_stride, cell)) return false;
  MeasureSlopes(a_bytes, b_bytes, byte_stride, cell);
  CellLanes xx = {}, xy = {}, yy = {}, xd = {}, yd = {}, ink = {}, energy = {};
  for (size_t i = 0; i < Cell::kSamples; i += xx.size()) {
#pragma GCC unroll 1
    for (size_t c = 0; c < xx.size(); ++c) {
      const float x = cell.slope_x[i + c];
      const float y = cell.slope_y[i + c];
      const float d = cell.difference[i + c];
      xx[c] += x * x;
      xy[c] += x * y;
      yy[c] += y * y;
      xd[c] += x * d;
      yd[c] += y * d;
      ink[c] += std::abs(x) + std::abs(y);
      energy[c] += d * d;
    }
  }
  const auto red = [](const CellLanes& lanes) { return lanes[0] + lanes[4]; };
  const auto blue = [](const CellLanes& lanes) { return lanes[2] + lanes[6]; };
  cell.tally.sums.values = {SumOf(xx), red(xx) - blue(xx), red(xx) + blue(xx),
                            SumOf(xy), red(xy) - blue(xy), SumOf(yy),
                            SumOf(xd), red(xd) - blue(xd), SumOf(yd)};
  cell.tally.ink = SumByChannel(ink);
  cell.tally.energy = SumOf(energy);
  return true;
}

// A pixel may follow its neighbourhood's motion fully, partly or not at all (for example, a fixed
// border beside shifted text). Motion in another direction is left as a residual.
inline void FitCell(const Motion& fitted, Cell& cell) {
  // The largest motion that can be noise. Fonts place glyphs in quarters of a pixel, so half a
  // pixel can be measured as a little more.
  constexpr float kFarthest = 0.62F;
  constexpr float kWidestSpread = 0.45F;
  // A fit is an average over a neighbourhood. A part of it may have moved further by this factor.
  constexpr float kOvershoot = 1.2F;
  // Thin strokes get softer or sharper as they move, and under an LCD filter. This share of the
  // curvature is allowed for each pixel of motion, up to a quarter of a pixel.
  constexpr float kSoftening = 0.9F;

  const float x = std::clamp(fitted.x, -kFarthest, kFarthest);
  const float y = std::clamp(fitted.y, -kFarthest, kFarthest);
  const float spread = std::clamp(fitted.spread, -kWidestSpread, kWidestSpread);
  const CellLanes spreads = {spread, 0, -spread, 0, spread, 0, -spread, 0};
  const float softening_still = kSoftening * std::min(std::abs(spread), 0.25F);
  const float softening = kSoftening * std::min(std::abs(x) + std::abs(spread), 0.25F);
  CellLanes still = {}, across = {}, any = {}, gained = {}, unexplained = {};
  for (size_t i = 0; i < Cell::kSamples; i += spreads.size()) {
#pragma GCC unroll 1
    for (size_t c = 0; c < spreads.size(); ++c) {
      const float difference = cell.difference[i + c];
      const float weight = cell.weight[i + c];
      const float by_spread = spreads[c] * cell.slope_x[i + c];
      const float by_x = x * cell.slope_x[i + c] + by_spread;
      const float by_y = y * cell.slope_y[i + c];
      // Each motion allows a range from 0 to its full effect: a half, plus or minus that half.
      const float half_spread = by_spread * (kOvershoot / 2);
      const float half_x = by_x * (kOvershoot / 2);
      const float half_y = by_y * (kOvershoot / 2);
      const float reach_still =
          std::abs(half_spread) + softening_still * cell.bend[i + c] + kRoundingLevels;
      const float reach = std::abs(half_x) + softening * cell.bend[i + c] + kRoundingLevels;
      still[c] = Greater(still[c], (std::abs(difference - half_spread) - reach_still) * weight);
      across[c] = Greater(across[c], (std::abs(difference - half_x) - reach) * weight);
      any[c] = Greater(
          any[c], (std::abs(difference - half_x - half_y) - reach - std::abs(half_y)) * weight);
      const float rest = difference - by_x - by_y;
      gained[c] += rest;
      unexplained[c] += rest * rest;
    }
  }
  cell.tally.residual = {LargestOf(still), LargestOf(across), LargestOf(any)};
  cell.tally.gained = SumByChannel(gained);
  cell.tally.unexplained = SumOf(unexplained);
}
