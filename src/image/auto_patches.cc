#include "src/image/auto_patches.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

// Up to so many weakly changed pixels are the smoothing of a corner.
constexpr int kFewPixels = 8;
// The share of its ink that a patch may gain or lose. LCD and grey smoothing weigh coverage
// differently, and come near this.
constexpr float kInkShare = 0.18F;

float SizeOf(const std::array<float, 4>& net) {
  return std::abs(net[0]) + std::abs(net[1]) + std::abs(net[2]) + std::abs(net[3]);
}

enum class Verdict { kNoise, kChanged, kMovedEdge };

Verdict Judge(const Tally& patch) {
  // The fit of a move by one whole pixel comes out well above 1, and that of half a pixel below.
  if (patch.changed || patch.distance > patch.energy) return Verdict::kChanged;
  if (patch.strong && patch.unexplained > 0.5F * patch.energy) return Verdict::kChanged;
  if (patch.pixels <= kFewPixels) return Verdict::kNoise;

  // A move takes ink from one side and adds it to the other. A new shade changes all of a stroke
  // one way, its core too.
  const float net = SizeOf(patch.net);
  const bool lcd = std::abs(patch.motion.spread) > 0.1F * patch.energy;
  if (!lcd && net > 0.8F * patch.gross && patch.cores >= std::max(3, patch.pixels / 30)) {
    return Verdict::kChanged;
  }
  if (net <= kInkShare * patch.edges) return Verdict::kNoise;
  return patch.unexplained < 0.1F * patch.energy ? Verdict::kMovedEdge : Verdict::kChanged;
}

struct Patch {
  Tally tally;
  Rect box;
  Verdict verdict = Verdict::kChanged;
};

// One edge that moved a little looks exactly like a border that changed its shade. It is the edge of
// a shape only if the other side has moved along with it.
bool HasOtherSide(const Patch& edge, const std::vector<const Patch*>& others) {
  const Motion& way = edge.tally.motion;
  const bool across = std::abs(way.x) > std::abs(way.y);
  const auto pace = [&](const Patch& patch) {
    return (across ? patch.tally.motion.x : patch.tally.motion.y) / patch.tally.energy;
  };
  const Rect& a = edge.box;
  return std::any_of(others.begin(), others.end(), [&](const Patch* other) {
    const Rect& b = other->box;
    const bool facing = across ? a.y < b.bottom() && b.y < a.bottom() : a.x < b.right() && b.x < a.right();
    return other != &edge && facing && std::abs(pace(*other) - pace(edge)) < 0.5F * std::abs(pace(edge));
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
  return part.pixels > 5 * kFewPixels && SizeOf(part.net_unexplained) > kInkShare * part.edges;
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
      patch.box = Hull(patch.box, {run.begin, static_cast<int>(y), run.end - run.begin, 1});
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
