#include "src/image/auto_patches.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

// The fraction of its ink that a patch may gain or lose. The limit is higher between LCD and
// greyscale anti-aliasing, because they weigh coverage differently.
constexpr float kInkShare = 0.13F;
constexpr float kInkShareUnderLcd = 0.18F;
// The fitted distance is above this for a move of one pixel, and below it for half a pixel.
constexpr float kWholePixel = 0.85F;

float SizeOf(const std::array<float, 4>& net) {
  return std::abs(net[0]) + std::abs(net[1]) + std::abs(net[2]) + std::abs(net[3]);
}

bool IsLcd(const Tally& tally) { return std::abs(tally.motion.spread) > 0.1F * tally.energy; }

// The second term is what a faint line loses to rounding, in three channels, as it spreads.
float InkAllowance(const Tally& tally) {
  return (IsLcd(tally) ? kInkShareUnderLcd : kInkShare) * tally.edges +
         static_cast<float>(3 * tally.pixels);
}

enum class Verdict { kNoise, kChanged, kMovedEdge };

Verdict Judge(const Tally& patch) {
  if (patch.changed || patch.distance > kWholePixel * patch.energy) return Verdict::kChanged;

  // A move takes ink from one side and adds it to the other. A new shade, or an added or removed
  // dot, changes a stroke in one direction only, and also changes the stroke's core.
  const float net = SizeOf(patch.net);
  const bool few = patch.pixels <= kFewPixels;
  const bool lcd = IsLcd(patch);
  const bool in_cores = few ? patch.strong && (patch.cores > 0 || patch.dent)
                            : patch.cores >= std::max(3, patch.pixels / 30);
  if (!lcd && in_cores && net > 0.8F * patch.gross) return Verdict::kChanged;
  if (!lcd && patch.strong && net > 0.25F * patch.gross &&
      patch.unexplained > 0.5F * patch.energy) {
    return Verdict::kChanged;
  }
  if (few || net <= InkAllowance(patch)) return Verdict::kNoise;
  return patch.unexplained < 0.25F * patch.energy ? Verdict::kMovedEdge : Verdict::kChanged;
}

struct Patch {
  Tally tally;
  Rect box;
  Verdict verdict = Verdict::kChanged;
};

// An edge that moved a little looks exactly like a border that changed its shade. It counts as a
// moved edge only if the opposite side of the shape moved with it.
bool HasOtherSide(const Patch& edge, const std::vector<const Patch*>& others) {
  const Motion& way = edge.tally.motion;
  const bool across = std::abs(way.x) > std::abs(way.y);
  const auto pace = [&](const Patch& patch) {
    return (across ? patch.tally.motion.x : patch.tally.motion.y) / patch.tally.energy;
  };
  const Rect& a = edge.box;
  return std::any_of(others.begin(), others.end(), [&](const Patch* other) {
    const Rect& b = other->box;
    const bool facing =
        across ? a.y < b.bottom() && b.y < a.bottom() : a.x < b.right() && b.x < a.right();
    return other != &edge && facing &&
           std::abs(pace(*other) - pace(edge)) < 0.5F * std::abs(pace(edge));
  });
}

// For each run, in reading order, the number of the first run of its patch.
std::vector<size_t> Connect(const std::vector<std::vector<CellRun>>& rows) {
  std::vector<size_t> leader;
  const auto find = [&](size_t run) {
    while (leader[run] != run) run = leader[run] = leader[leader[run]];
    return run;
  };
  for (size_t y = 0; y < rows.size(); ++y) {
    const size_t count_above = y == 0 ? 0 : rows[y - 1].size();
    const size_t first_above = leader.size() - count_above;
    size_t above = 0;
    for (const CellRun& run : rows[y]) {
      const size_t self = leader.size();
      leader.push_back(self);
      while (above < count_above && rows[y - 1][above].end < run.begin) ++above;
      for (size_t i = above; i < count_above && rows[y - 1][i].begin <= run.end; ++i) {
        const size_t one = find(first_above + i);
        const size_t other = find(self);
        leader[std::max(one, other)] = std::min(one, other);
      }
    }
  }
  for (size_t run = 0; run < leader.size(); ++run) leader[run] = find(run);
  return leader;
}

}  // namespace

bool GainedOrLostInk(const Tally& part) {
  // If motion explains a part well, its ink may just have moved into the next part.
  const bool like_text = part.pixels > 5 * kFewPixels && part.unexplained > 0.3F * part.energy;
  return like_text && SizeOf(part.net_unexplained) > InkAllowance(part);
}

void JudgePatches(std::vector<std::vector<CellRun>>& rows) {
  std::vector<size_t> patch_of = Connect(rows);
  std::vector<Patch> patches;
  size_t number = 0;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (const CellRun& run : rows[y]) {
      const size_t leader = patch_of[number];
      if (leader == number) patches.emplace_back();
      patch_of[number] = leader == number ? patches.size() - 1 : patch_of[leader];
      Patch& patch = patches[patch_of[number++]];
      patch.tally.Add(run.tally);
      patch.box = BoundingBox(patch.box, {run.begin, static_cast<int>(y), run.end - run.begin, 1});
    }
  }
  std::vector<const Patch*> moved;
  for (Patch& patch : patches) {
    patch.verdict = Judge(patch.tally);
    if (patch.verdict != Verdict::kChanged && patch.tally.energy > 0) moved.push_back(&patch);
  }
  for (Patch& patch : patches) {
    patch.tally.changed = patch.verdict == Verdict::kChanged ||
                          (patch.verdict == Verdict::kMovedEdge && !HasOtherSide(patch, moved));
  }
  number = 0;
  for (std::vector<CellRun>& row : rows) {
    for (CellRun& run : row) run.tally.changed = patches[patch_of[number++]].tally.changed;
  }
}

}  // namespace panecheck::internal
