// The loops have fixed lengths and keep each lane's sums apart, so that the compiler can turn them
// into vector code without changing any result.

#include "src/image/auto_cell.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace panecheck::internal {
namespace {

constexpr size_t kRow = size_t{kCellSide} * 4;

// The largest motion, in pixels, that counts as noise. Fonts place glyphs in quarters of a pixel,
// so half a pixel can be measured as a little more.
constexpr float kFarthest = 0.62F;
constexpr float kWidestSpread = 0.45F;
// Fractions of a pixel's local contrast: the allowed residual, and the least strong change.
constexpr float kUnexplainedShare = 0.07F;
constexpr float kStrongShare = 0.3F;
// A fit is an average over a neighbourhood. A part of it may have moved further by this factor.
constexpr float kOvershoot = 1.2F;
// Thin strokes get softer or sharper as they move, and under an LCD filter. This share of the
// curvature is allowed for each pixel of motion, up to a quarter of a pixel.
constexpr float kSoftening = 0.9F;

constexpr int kShallowestDent = 16;
constexpr double kSpreadPenalty = 0.25;

using Bytes = std::array<uint8_t, kRow>;

// The darkest and lightest value of each channel in the 3x3 pixels round each pixel of a cell.
struct Extremes {
  std::array<Bytes, kCellSide> low;
  std::array<Bytes, kCellSide> high;

  Extremes(const uint8_t* cell, ptrdiff_t stride) {
    std::array<Bytes, kCellSide + 2> row_low;
    std::array<Bytes, kCellSide + 2> row_high;
    for (size_t y = 0; y < row_low.size(); ++y) {
      const uint8_t* left = cell + stride * (static_cast<ptrdiff_t>(y) - 1) - 4;
#pragma GCC unroll 1
      for (size_t i = 0; i < kRow; ++i) {
        row_low[y][i] = std::min(std::min(left[i], left[i + 4]), left[i + 8]);
        row_high[y][i] = std::max(std::max(left[i], left[i + 4]), left[i + 8]);
      }
    }
    for (size_t y = 0; y < kCellSide; ++y) {
#pragma GCC unroll 1
      for (size_t i = 0; i < kRow; ++i) {
        low[y][i] = std::min(std::min(row_low[y][i], row_low[y + 1][i]), row_low[y + 2][i]);
        high[y][i] = std::max(std::max(row_high[y][i], row_high[y + 1][i]), row_high[y + 2][i]);
      }
    }
  }
};

using CellPixels = std::array<Rgba, size_t{kCellSide} * kCellSide>;

// Stores the largest channel value of each pixel in its red channel.
void KeepLargestChannel(CellPixels& pixels) {
  for (const int shift : {16, 8}) {
    CellPixels shifted;
#pragma GCC unroll 1
    for (size_t i = 0; i < pixels.size(); ++i) shifted[i] = pixels[i] >> shift;
    auto* bytes = reinterpret_cast<uint8_t*>(pixels.data());
    const auto* others = reinterpret_cast<const uint8_t*>(shifted.data());
    for (size_t i = 0; i < sizeof pixels; ++i) bytes[i] = std::max(bytes[i], others[i]);
  }
}

// A cell with a one-pixel border, blurred by 1-2-1 vertically and 1-4-6-4-1 horizontally, times 32.
// Glyphs have subpixel positions and smoothing horizontally, so thin stems alias most that way.
using Blurred = std::array<std::array<int16_t, kRow + 8>, kCellSide + 2>;

Blurred Blur(const uint8_t* cell, ptrdiff_t stride) {
  std::array<std::array<int16_t, kRow + 8>, kCellSide + 4> across;
  for (size_t y = 0; y < across.size(); ++y) {
    const uint8_t* left = cell + stride * (static_cast<ptrdiff_t>(y) - 2) - 12;
    for (size_t i = 0; i < kRow + 8; ++i) {
      across[y][i] = static_cast<int16_t>(left[i] + left[i + 16] +
                                          4 * (left[i + 4] + left[i + 12]) + 6 * left[i + 8]);
    }
  }
  Blurred blurred;
  for (size_t y = 0; y < blurred.size(); ++y) {
    for (size_t i = 0; i < kRow + 8; ++i) {
      blurred[y][i] = static_cast<int16_t>(
          static_cast<int16_t>(across[y][i] + 2 * across[y + 1][i] + across[y + 2][i]) >> 1);
    }
  }
  return blurred;
}

// Whether a channel changed strongly in a pixel that is the middle of a thin line in both images.
// Anti-aliasing cannot explain that, because an edge runs from one colour to the other.
bool DentsAStroke(const uint8_t* a, const uint8_t* b, ptrdiff_t stride) {
  const auto height = [](const uint8_t* at, ptrdiff_t step) {
    return std::max(*at - std::max(at[-step], at[step]), std::min(at[-step], at[step]) - *at);
  };
  for (int y = 0; y < kCellSide; ++y, a += stride, b += stride) {
    for (size_t i = 0; i < kRow; ++i) {
      const int apart = std::abs(a[i] - b[i]);
      if (apart < kShallowestDent) continue;
      for (const ptrdiff_t step : {ptrdiff_t{4}, stride}) {
        if (4 * std::min(height(a + i, step), height(b + i, step)) > apart) return true;
      }
    }
  }
  return false;
}

using Quad = std::array<float, 4>;

float Total(const Quad& quad) { return quad[0] + quad[1] + quad[2] + quad[3]; }

}  // namespace

void MotionSums::Add(const MotionSums& other) {
  for (size_t i = 0; i < values.size(); ++i) values[i] += other.values[i];
}

// Uses Cramer's rule. Motion along a straight edge is invisible, and the damping keeps it at zero.
Motion MotionSums::Solve() const {
  const auto [xx, xs, ss, xy, sy, yy, xd, sd, yd] = values;
  const double damping = 0.02 * (xx + yy) + 1;
  const double a = xx + damping;
  // At an edge of one colour, spread and motion look alike. The penalty prefers motion.
  const double b = ss + damping + kSpreadPenalty * xs * xs / a;
  const double c = yy + damping;
  const double m_xx = b * c - double{sy} * sy;
  const double m_xs = double{xy} * sy - xs * c;
  const double m_xy = double{xs} * sy - xy * b;
  const double m_ss = a * c - double{xy} * xy;
  const double m_sy = double{xs} * xy - a * sy;
  const double m_yy = a * b - double{xs} * xs;
  const double scale = 1 / (a * m_xx + xs * m_xs + xy * m_xy);
  return {static_cast<float>((m_xx * xd + m_xs * sd + m_xy * yd) * scale),
          static_cast<float>((m_xy * xd + m_sy * sd + m_yy * yd) * scale),
          static_cast<float>((m_xs * xd + m_ss * sd + m_sy * yd) * scale)};
}

void Tally::Add(const Tally& other) {
  changed |= other.changed;
  strong |= other.strong;
  dent |= other.dent;
  pixels += other.pixels;
  cores += other.cores;
  for (size_t c = 0; c < 4; ++c) {
    net[c] += other.net[c];
    net_unexplained[c] += other.net_unexplained[c];
  }
  gross += other.gross;
  edges += other.edges;
  energy += other.energy;
  unexplained += other.unexplained;
  motion = {motion.x + other.motion.x, motion.y + other.motion.y,
            motion.spread + other.motion.spread};
  distance += other.distance;
}

bool Cell::Measure(const Rgba* a, const Rgba* b, size_t stride) {
  const auto* a_bytes = reinterpret_cast<const uint8_t*>(a);
  const auto* b_bytes = reinterpret_cast<const uint8_t*>(b);
  const auto byte_stride = static_cast<ptrdiff_t>(stride * sizeof(Rgba));
  if (!MeasureContrast(a_bytes, b_bytes, byte_stride)) return false;
  tally_.dent =
      tally_.strong && tally_.pixels <= kFewPixels && DentsAStroke(a_bytes, b_bytes, byte_stride);
  MeasureSlopes(a_bytes, b_bytes, byte_stride);
  return true;
}

bool Cell::MeasureContrast(const uint8_t* a, const uint8_t* b, ptrdiff_t stride) {
  const Extremes in_a(a, stride);
  const Extremes in_b(b, stride);
  tally_ = {};
  std::array<int16_t, kRow> net = {};
  std::array<int16_t, kRow> gross = {};
  CellPixels aparts;
  CellPixels ranges_a;
  CellPixels ranges_b;
  CellPixels cores;
  for (size_t y = 0; y < kCellSide; ++y, a += stride, b += stride) {
    Bytes apart;
    Bytes range_a;
    Bytes range_b;
    Bytes core;
#pragma GCC unroll 1
    for (size_t i = 0; i < kRow; ++i) {
      const uint8_t p = a[i];
      const uint8_t q = b[i];
      apart[i] = static_cast<uint8_t>(std::max(p, q) - std::min(p, q));
      range_a[i] = static_cast<uint8_t>(in_a.high[y][i] - in_a.low[y][i]);
      range_b[i] = static_cast<uint8_t>(in_b.high[y][i] - in_b.low[y][i]);
      const auto off_low = static_cast<uint8_t>((p ^ in_a.low[y][i]) | (q ^ in_b.low[y][i]));
      const auto off_high = static_cast<uint8_t>((p ^ in_a.high[y][i]) | (q ^ in_b.high[y][i]));
      core[i] = std::min(off_low, off_high) == 0 ? apart[i] : uint8_t{0};
      net[i] = static_cast<int16_t>(net[i] + p - q);
      gross[i] = static_cast<int16_t>(gross[i] + apart[i]);
    }
    std::memcpy(&aparts[y * kCellSide], apart.data(), kRow);
    std::memcpy(&ranges_a[y * kCellSide], range_a.data(), kRow);
    std::memcpy(&ranges_b[y * kCellSide], range_b.data(), kRow);
    std::memcpy(&cores[y * kCellSide], core.data(), kRow);
  }
  KeepLargestChannel(aparts);
  KeepLargestChannel(ranges_a);
  KeepLargestChannel(ranges_b);
  KeepLargestChannel(cores);
  int flat_changes = 0;
  int strong = 0;
  int pixels = 0;
  int core_pixels = 0;
#pragma GCC unroll 1
  for (size_t i = 0; i < aparts.size(); ++i) {
    const int beyond_rounding = Channel(aparts[i], 0) - kRoundingLevels;
    const int contrast_a = Channel(ranges_a[i], 0);
    const int contrast_b = Channel(ranges_b[i], 0);
    const auto contrast = static_cast<float>(std::max(contrast_a, contrast_b));
    const int differs = beyond_rounding > 0 ? 1 : 0;
    flat_changes += 2 * beyond_rounding > 3 * std::min(contrast_a, contrast_b) ? 1 : 0;
    strong += static_cast<float>(beyond_rounding) > kStrongShare * contrast ? 1 : 0;
    pixels += differs;
    core_pixels += Channel(cores[i], 0) > kRoundingLevels ? 1 : 0;
    allowance_[i] = kRoundingLevels + kUnexplainedShare * contrast +
                    static_cast<float>((differs - 1) & 1000000);
  }
  tally_.strong = strong > 0;
  tally_.pixels = pixels;
  tally_.cores = core_pixels;
  int total = 0;
  for (size_t c = 0; c < 4; ++c) {
    tally_.net[c] = static_cast<float>(net[c] + net[c + 4] + net[c + 8] + net[c + 12]);
    total += gross[c] + gross[c + 4] + gross[c + 8] + gross[c + 12];
  }
  tally_.gross = static_cast<float>(total);
  return flat_changes == 0;
}

void Cell::MeasureSlopes(const uint8_t* a, const uint8_t* b, ptrdiff_t stride) {
  const Blurred p = Blur(a, stride);
  const Blurred q = Blur(b, stride);
  Blurred sum;
  for (size_t y = 0; y < sum.size(); ++y) {
    for (size_t i = 0; i < kRow + 8; ++i) sum[y][i] = static_cast<int16_t>(p[y][i] + q[y][i]);
  }
  for (size_t y = 0; y < kCellSide; ++y) {
    const auto& row = sum[y + 1];
#pragma GCC unroll 1
    for (size_t i = 0; i < kRow; ++i) {
      const auto level = [](int value) { return static_cast<float>(static_cast<int16_t>(value)); };
      difference_[y * kRow + i] = level(p[y + 1][i + 4] - q[y + 1][i + 4]) / 32;
      slope_x_[y * kRow + i] = level(row[i + 8] - row[i]) / 128;
      slope_y_[y * kRow + i] = level(sum[y + 2][i + 4] - sum[y][i + 4]) / 128;
      bend_[y * kRow + i] = std::abs(level(row[i] + row[i + 8] - 2 * row[i + 4])) / 64;
    }
  }
  Quad xx = {}, xy = {}, yy = {}, xd = {}, yd = {}, edges = {}, energy = {};
  for (size_t i = 0; i < difference_.size(); i += 4) {
#pragma GCC unroll 1
    for (size_t c = 0; c < 4; ++c) {
      const float x = slope_x_[i + c];
      const float y = slope_y_[i + c];
      const float d = difference_[i + c];
      xx[c] += x * x;
      xy[c] += x * y;
      yy[c] += y * y;
      xd[c] += x * d;
      yd[c] += y * d;
      edges[c] += std::abs(x) + std::abs(y);
      energy[c] += d * d;
    }
  }
  sums_.values = {Total(xx), xx[0] - xx[2], xx[0] + xx[2], Total(xy), xy[0] - xy[2],
                  Total(yy), Total(xd),     xd[0] - xd[2], Total(yd)};
  tally_.edges = Total(edges);
  tally_.energy = Total(energy);
}

// A pixel may follow its neighbourhood's motion fully, partly or not at all (for example, a fixed
// border beside shifted text). Motion in another direction counts as a change.
Tally Cell::Judge(const Motion& fitted) const {
  const float x = std::clamp(fitted.x, -kFarthest, kFarthest);
  const float y = std::clamp(fitted.y, -kFarthest, kFarthest);
  const float spread = std::clamp(fitted.spread, -kWidestSpread, kWidestSpread);
  const Quad across = {x + spread, x, x - spread, x};
  const float softening =
      kSoftening * std::min(std::abs(x) + std::abs(y) + std::abs(spread), 0.25F);
  Quad excess = {}, net = {}, unexplained = {};
  for (size_t i = 0; i < difference_.size(); i += 4) {
    const float allowance = allowance_[i / 4];
#pragma GCC unroll 1
    for (size_t c = 0; c < 4; ++c) {
      const float by_x = across[c] * slope_x_[i + c];
      const float by_y = y * slope_y_[i + c];
      // Allowed differences range from 0 to the full x and y effects: `middle` +/- `reach`.
      const float middle = (by_x + by_y) * (kOvershoot / 2);
      const float reach =
          (std::abs(by_x) + std::abs(by_y)) * (kOvershoot / 2) + softening * bend_[i + c];
      const float beyond = std::abs(difference_[i + c] - middle) - reach - allowance;
      const float rest = difference_[i + c] - by_x - by_y;
      excess[c] += beyond + std::abs(beyond);
      net[c] += rest;
      unexplained[c] += rest * rest;
    }
  }
  Tally tally = tally_;
  tally.changed = Total(excess) > 0;
  tally.net_unexplained = net;
  tally.unexplained = Total(unexplained);
  tally.motion = {fitted.x * tally.energy, fitted.y * tally.energy, fitted.spread * tally.energy};
  tally.distance = std::max(std::abs(fitted.x), std::abs(fitted.y)) * tally.energy;
  return tally;
}

}  // namespace panecheck::internal
