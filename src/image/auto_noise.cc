// The constants in this file are tuned on pairs from tests/verdicts/generate.py.

#include "src/image/auto_noise.h"

#include <algorithm>
#include <cmath>

#include "src/base/rects.h"
#include "src/image/auto_edges.h"
#include "src/image/auto_evidence.h"

namespace panecheck::internal {
namespace {

// The fitted distance is above this for a move of one pixel, and below it for half a pixel.
constexpr float kWholePixel = 0.85F;
// A changed glyph or corner changes some sample by more than this share of its contrast.
constexpr float kFaint = 0.25F;
// The amount of ink cannot be measured on this few samples.
constexpr float kFewSamples = 32;

float DistanceOf(const Motion& motion) { return std::max(std::abs(motion.x), std::abs(motion.y)); }

float SizeOf(const ByChannel& sums) {
  return std::abs(sums[0]) + std::abs(sums[1]) + std::abs(sums[2]) + std::abs(sums[3]);
}

// The share of its ink that an area has gained or lost. Rounding may lose a level in each sample.
float GainOf(const ByChannel& sums, const Tally& tally) {
  return (SizeOf(sums) - tally.samples) / std::max(SizeOf(tally.ink), 1.0F);
}

// How much more ink one channel has gained than another. A rasteriser decides only how much of each
// pixel is covered, which is the same in all channels. So this measures a change of hue.
float TintOf(const Tally& tally) {
  const float most_ink = std::max({tally.ink[0], tally.ink[1], tally.ink[2]});
  float least = 1;
  float most = 0;
  for (size_t c = 0; c < 3; ++c) {
    if (tally.ink[c] <= most_ink / 4) continue;
    const float gain = std::abs(tally.gained[c]) / tally.ink[c];
    const float rounding = 0.3F * tally.samples / tally.ink[c];
    least = std::min(least, gain + rounding);
    most = std::max(most, gain);
  }
  return most - least;
}

// LCD and greyscale anti-aliasing weigh coverage differently, so more ink may change between them.
bool IsLcd(const Motion& motion) { return std::abs(motion.spread) > 0.1F; }

bool KeepsItsColour(const Tally& tally, float largest_gain) {
  return GainOf(tally.net, tally) < largest_gain && TintOf(tally) < 0.02F;
}

// ---- A picture without evidence of another rasteriser ----

// A faint spot on an edge, or a step of a curve, needs no evidence from elsewhere.
bool IsHarmlessAlone(const ImagePair& pair, const Marks& marks, const Patch& patch) {
  constexpr float kSamplesOfACorner = 24;
  const Tally& tally = patch.tally;
  if (tally.strength > kFaint)
    return tally.samples <= kSamplesOfACorner && OnlyStairStepsDiffer(pair, marks, patch.box);
  return (tally.samples <= kFewSamples ? tally.strength < 0.04F : KeepsItsColour(tally, 0.03F)) ||
         OnlySmoothingDiffers(pair, marks, patch.box);
}

bool IsHarmlessAmongOthers(const ImagePair& pair, const Marks& marks, const Patch& patch) {
  const Tally& tally = patch.tally;
  return (tally.samples <= kFewSamples || KeepsItsColour(tally, 0.07F)) &&
         (tally.strength <= kFaint ||
          (tally.strength <= 0.35F && OnlySmoothingDiffers(pair, marks, patch.box)));
}

void JudgeStrictly(const ImagePair& pair, const Marks& marks, std::vector<Patch>& patches) {
  std::vector<Patch*> doubtful;
  int harmless = 0;
  for (Patch& patch : patches) {
    if (patch.tally.changed) continue;
    if (IsHarmlessAlone(pair, marks, patch)) {
      harmless += patch.is_sample ? 1 : 0;
    } else {
      doubtful.push_back(&patch);
    }
  }
  for (Patch* patch : doubtful)
    patch->tally.changed = harmless < 2 || !IsHarmlessAmongOthers(pair, marks, *patch);
}

// ---- A picture from another rasteriser ----

// What a patch may have and still be noise.
struct NoiseLimits {
  Freedom freedom = kAnyMotion;
  float strength = 0;
  float residual = 0;
  float gain = 0;
  float distance = kWholePixel;
};

// A value that most of the picture stays below. The largest few values never count, because they
// may be the very glyph that has changed.
float UsualOf(std::vector<float>& values) {
  constexpr size_t kRunsOfAGlyph = 4;
  if (values.size() <= kRunsOfAGlyph) return 0;
  const size_t rank = std::min(values.size() * 85 / 100, values.size() - kRunsOfAGlyph - 1);
  const auto at = values.begin() + static_cast<ptrdiff_t>(rank);
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

NoiseLimits LearnLimits(const CellRows& rows, const std::vector<Patch>& patches,
                        Evidence evidence) {
  constexpr float kLargestResidual = 0.15F;
  constexpr size_t kRunsToLearnFrom = 60;
  std::vector<float> strengths;
  std::array<std::vector<float>, kFreedoms> residuals;
  for (const std::vector<CellRun>& row : rows) {
    for (const CellRun& run : row) {
      if (!patches[run.patch].is_sample) continue;
      strengths.push_back(run.tally.strength);
      for (size_t i = 0; i < kFreedoms; ++i) residuals[i].push_back(run.tally.residual[i]);
    }
  }
  const float strength = UsualOf(strengths);
  std::array<float, kFreedoms> usual = {};
  std::transform(residuals.begin(), residuals.end(), usual.begin(), UsualOf);
  // Allow only the directions of motion that the picture needs.
  NoiseLimits limits;
  for (const Freedom freedom : {kHorizontalMotion, kNoMotion}) {
    if (usual[freedom] <= usual[kAnyMotion] + 0.01F) limits.freedom = freedom;
  }
  const float residual = usual[limits.freedom];
  // The residuals of LCD text are all alike, while those of moved glyphs vary widely.
  const float margin = limits.freedom == kNoMotion ? 1.2F : 3;
  limits.strength = kFaint + 1.5F * strength;
  limits.residual = std::min(0.05F + 0.06F * strength + margin * residual, kLargestResidual);
  limits.gain = 0.11F + 1.2F * residual;
  if (evidence == Evidence::kMostEdges && strengths.size() < kRunsToLearnFrom) {
    // The picture may be one line of text, which a similar but wider letter has pushed along.
    limits.strength = 0.8F;
    limits.distance = 0.7F;
    limits.residual = kLargestResidual;
  }
  return limits;
}

bool ExceedsLimits(const Patch& patch, const NoiseLimits& limits,
                   const std::vector<const Patch*>& samples) {
  const Tally& tally = patch.tally;
  const float distance = DistanceOf(patch.motion);
  // The fit is only linear, so a longer motion leaves more. A patch that fits well as a whole may
  // have one poor sample, as where a letter touches an edge that stays.
  const float residual =
      limits.residual + 0.08F * distance + (tally.unexplained < 0.1F * tally.energy ? 0.03F : 0);
  if (tally.strength > limits.strength || distance > limits.distance ||
      tally.residual[limits.freedom] > residual)
    return true;
  const float gain = std::min(GainOf(tally.net, tally), GainOf(tally.gained, tally));
  if (tally.samples <= kFewSamples || gain <= (IsLcd(patch.motion) ? 0.15F : 0.11F)) return false;
  // An edge that moved a little looks exactly like a border that changed its shade. It counts as a
  // moved edge only if the opposite side of the shape moved with it.
  return tally.unexplained >= tally.energy / 4 || !HasOtherSide(patch, samples);
}

// A part holds a few letters. In a patch as long as a line, their change of colour would be lost.
bool PartChangedColour(const Tally& part, const NoiseLimits& limits) {
  if (part.samples < 180) return false;
  const bool lcd = IsLcd(part.sums.Solve());
  // If motion explains a part well, its ink may just have moved into the next part.
  if (part.unexplained > 0.3F * part.energy &&
      GainOf(part.gained, part) > (lcd ? 0.16F : limits.gain))
    return true;
  // A straight edge between three colours changes its hue when it moves.
  return !part.sums.IsStraightEdge() && TintOf(part) > (lcd ? 0.1F : 0.02F);
}

void JudgeParts(const CellRows& rows, const NoiseLimits& limits, int width,
                std::vector<Patch>& patches) {
  constexpr size_t kPartHeight = 4;  // In cells. A part is kLongestRun cells wide.
  std::vector<bool> was_changed(patches.size());
  for (size_t i = 0; i < patches.size(); ++i) was_changed[i] = patches[i].tally.changed;
  std::vector<Tally> parts;
  for (size_t top = 0; top < rows.size(); top += kPartHeight) {
    const auto for_each_run = [&](const auto& visit) {
      for (size_t y = top; y < std::min(top + kPartHeight, rows.size()); ++y) {
        for (const CellRun& run : rows[y]) {
          if (!was_changed[run.patch])
            visit(run, parts[static_cast<size_t>(run.begin / kLongestRun)]);
        }
      }
    };
    parts.assign(static_cast<size_t>(width / (kLongestRun * kCellSide)) + 1, {});
    for_each_run([](const CellRun& run, Tally& part) { part.Add(run.tally); });
    for (Tally& part : parts) part.changed = PartChangedColour(part, limits);
    for_each_run(
        [&](const CellRun& run, Tally& part) { patches[run.patch].tally.changed |= part.changed; });
  }
}

}  // namespace

void JudgePatches(const ImagePair& pair, const Marks& marks, const CellRows& rows,
                  std::vector<Patch>& patches) {
  std::vector<const Patch*> samples;
  for (Patch& patch : patches) {
    if (patch.tally.changed) continue;
    patch.motion = patch.tally.sums.Solve();
    patch.tally.changed = DistanceOf(patch.motion) > kWholePixel;
    patch.is_sample = !patch.tally.changed &&
                      std::none_of(pair.ignore.begin(), pair.ignore.end(),
                                   [&](const Rect& region) { return Overlap(region, patch.box); });
    if (patch.is_sample) samples.push_back(&patch);
  }
  const Evidence evidence = FindEvidence(pair, marks, samples);
  if (evidence == Evidence::kNone) return JudgeStrictly(pair, marks, patches);
  const NoiseLimits limits = LearnLimits(rows, patches, evidence);
  JudgeParts(rows, limits, pair.size().width, patches);
  for (Patch& patch : patches)
    patch.tally.changed = patch.tally.changed || ExceedsLimits(patch, limits, samples);
}

}  // namespace panecheck::internal
