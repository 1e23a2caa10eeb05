#include "src/image/auto_evidence.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

// The share of the patch's difference that one motion of the whole patch explains.
float RigidShare(const Patch& patch) {
  return patch.tally.energy > 0 ? patch.tally.sums.Explained(patch.motion) / patch.tally.energy : 0;
}

// A changed glyph does not look like this by chance.
bool HasMoved(const Patch& patch) { return patch.tally.samples >= 60 && RigidShare(patch) >= 0.5F; }

// Whether a word or a shape has moved as a whole.
bool IsRigidOutline(const Patch& patch) {
  return std::max(patch.box.width, patch.box.height) >= 24 && RigidShare(patch) >= 0.85F;
}

// A changed letter can push the rest of its line by a fraction of a pixel, but no other line.
bool LieOnTwoLines(const std::vector<const Patch*>& patches) {
  int lowest_top = 0;
  for (const Patch* patch : patches) lowest_top = std::max(lowest_top, patch->box.y);
  return std::any_of(patches.begin(), patches.end(),
                     [&](const Patch* patch) { return patch->box.bottom() <= lowest_top; });
}

// Counts the pixels whose colour is a step away from their left neighbour's, in either image.
struct EdgeCount {
  int64_t same = 0;
  int64_t differing = 0;
};

// Stops early when more than `most_same` edge pixels are the same.
EdgeCount CountEdges(const ImagePair& pair, const Marks& marks, const Rect& wanted,
                     int64_t most_same) {
  constexpr int kLeastStep = 16;
  const Rect area = Intersection(wanted, RectAt({}, pair.size()));
  const auto width = static_cast<size_t>(area.width);
  std::vector<Rgba> a(width);
  std::vector<Rgba> b(width);
  const auto load = [&](const Image& image, int y, std::vector<Rgba>& row) {
    pair.kernels.to_rgba(image.row(y) + static_cast<size_t>(area.x) * BytesPerPixel(image.format()),
                         image.format(), width, row.data());
  };
  const auto steps_at = [](const std::vector<Rgba>& row, size_t x) {
    const auto step = [&](int c) { return std::abs(Channel(row[x], c) - Channel(row[x - 1], c)); };
    return row[x] != row[x - 1] && std::max({step(0), step(1), step(2), step(3)}) > kLeastStep;
  };
  EdgeCount count;
  for (int y = area.y; y < area.bottom() && count.same <= most_same; ++y) {
    load(pair.a, y, a);
    load(pair.b, y, b);
    const uint8_t* marked = marks.row(y) + area.x;
    for (size_t x = 1; x < width; ++x) {
      if (!steps_at(a, x) && !steps_at(b, x)) continue;
      const bool differs = marks.touched(y) && (marked[x] | marked[x - 1]) >= kChanged;
      ++(differs ? count.differing : count.same);
    }
  }
  return count;
}

// A changed letter pushes the letters on one side of it, and leaves the others as they were.
bool AdjoinsUnchangedText(const ImagePair& pair, const Marks& marks, const Patch& word,
                          const std::vector<const Patch*>& samples) {
  constexpr int kWidestSpace = 10;
  constexpr int64_t kEdgesOfALetter = 12;
  Rect line;
  for (const Patch* patch : samples) {
    if (patch->box.y < word.box.bottom() && word.box.y < patch->box.bottom())
      line = BoundingBox(line, patch->box);
  }
  const auto has_letter_at = [&](int x) {
    return CountEdges(pair, marks, {x, line.y, kWidestSpace, line.height}, kEdgesOfALetter).same >
           kEdgesOfALetter;
  };
  return has_letter_at(line.x - kWidestSpace) || has_letter_at(line.right());
}

}  // namespace

bool HasOtherSide(const Patch& edge, const std::vector<const Patch*>& others) {
  const bool across = std::abs(edge.motion.x) > std::abs(edge.motion.y);
  const auto distance = [&](const Patch& it) { return across ? it.motion.x : it.motion.y; };
  const Rect& a = edge.box;
  return std::any_of(others.begin(), others.end(), [&](const Patch* other) {
    const Rect& b = other->box;
    const bool facing =
        across ? a.y < b.bottom() && b.y < a.bottom() : a.x < b.right() && b.x < a.right();
    return other != &edge && facing &&
           std::abs(distance(*other) - distance(edge)) < 0.5F * std::abs(distance(edge));
  });
}

Evidence FindEvidence(const ImagePair& pair, const Marks& marks,
                      const std::vector<const Patch*>& samples) {
  // One changed glyph has fewer samples than this, even if it fills the picture.
  constexpr int64_t kFewestSamples = 150;
  std::vector<const Patch*> moved;
  int64_t differing = 0;
  for (const Patch* patch : samples) {
    differing += static_cast<int64_t>(patch->tally.samples);
    if (HasMoved(*patch)) moved.push_back(patch);
  }
  if (LieOnTwoLines(moved)) return Evidence::kMotion;
  // Each differing sample lies on two steps at most.
  const EdgeCount edges = differing < kFewestSamples
                              ? EdgeCount()
                              : CountEdges(pair, marks, RectAt({}, pair.size()), 2 * differing);
  if (edges.differing > 8 * edges.same) return Evidence::kMostEdges;
  if (!moved.empty() && AdjoinsUnchangedText(pair, marks, *moved[0], samples))
    return Evidence::kNone;
  if (edges.differing > edges.same) return Evidence::kMostEdges;
  const auto is_whole_shape = [&](const Patch* patch) {
    return IsRigidOutline(*patch) || HasOtherSide(*patch, moved);
  };
  return std::any_of(moved.begin(), moved.end(), is_whole_shape) ? Evidence::kMotion
                                                                 : Evidence::kNone;
}

}  // namespace panecheck::internal
