#include "src/image/auto_cell.h"

#include <algorithm>

namespace panecheck::internal {

// Uses Cramer's rule. Motion along a straight edge is invisible, and the damping keeps it at zero.
Motion MotionSums::Solve() const {
  constexpr double kSpreadPenalty = 0.25;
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

float MotionSums::Explained(const Motion& motion) const {
  const auto [xx, xs, ss, xy, sy, yy, xd, sd, yd] = values;
  const auto [x, y, s] = motion;
  return 2 * (x * xd + s * sd + y * yd - x * s * xs - x * y * xy - s * y * sy) -
         (x * x * xx + s * s * ss + y * y * yy);
}

bool MotionSums::IsStraightEdge() const {
  const auto [xx, xs, ss, xy, sy, yy, xd, sd, yd] = values;
  return std::min(xx, yy) <= 0.15F * std::max(xx, yy);
}

void Tally::Add(const Tally& other) {
  changed |= other.changed;
  samples += other.samples;
  strength = std::max(strength, other.strength);
  for (size_t i = 0; i < kFreedoms; ++i) residual[i] = std::max(residual[i], other.residual[i]);
  energy += other.energy;
  unexplained += other.unexplained;
  for (size_t c = 0; c < 4; ++c) {
    ink[c] += other.ink[c];
    net[c] += other.net[c];
    gained[c] += other.gained[c];
  }
  sums.Add(other.sums);
}

}  // namespace panecheck::internal
