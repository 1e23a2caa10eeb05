#include "src/image/numbered_boxes.h"

#include <algorithm>
#include <array>
#include <string>

#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

constexpr int kDot = 2;
// Five rows of three dots each, one octal digit a row.
constexpr std::array<unsigned, 10> kDigits = {075557, 026227, 071747, 071717, 055711,
                                              074717, 074757, 071122, 075757, 075717};
constexpr std::array<Color, 5> kColors = {
    {{200, 0, 60}, {0, 90, 200}, {0, 120, 60}, {140, 40, 180}, {170, 80, 0}}};

Color ColorOf(const NumberedBox& box) { return kColors[box.number % kColors.size()]; }

void DrawDigits(Image& image, const std::string& digits, Point at) {
  for (const char digit : digits) {
    for (int dot = 0; dot < 15; ++dot) {
      if ((kDigits[static_cast<size_t>(digit - '0')] >> (14 - dot) & 1) == 0) continue;
      image.Fill({at.x + dot % 3 * kDot, at.y + dot / 3 * kDot, kDot, kDot}, {255, 255, 255});
    }
    at.x += 4 * kDot;
  }
}

}  // namespace

void DrawNumberedBoxes(Image& image, const std::vector<NumberedBox>& boxes) {
  for (const NumberedBox& one : boxes) {
    const Rect& r = one.box;
    for (const Rect& side : {Rect{r.x, r.y, r.width, 1}, Rect{r.x, r.bottom() - 1, r.width, 1},
                             Rect{r.x, r.y, 1, r.height}, Rect{r.right() - 1, r.y, 1, r.height}}) {
      image.Fill(side, ColorOf(one));
    }
  }
  std::vector<Rect> tags;
  for (const NumberedBox& one : boxes) {
    const std::string digits = std::to_string(one.number);
    Rect tag = {one.box.x, std::max(one.box.y - 3 * kDot, 0),
                (4 * static_cast<int>(digits.size()) + 1) * kDot, 7 * kDot};
    while (std::any_of(tags.begin(), tags.end(),
                       [&](const Rect& other) { return Overlap(tag, other); })) {
      tag.x += kDot;
    }
    tags.push_back(tag);
    image.Fill(tag, ColorOf(one));
    DrawDigits(image, digits, tag.position() + Point{kDot, kDot});
  }
}

}  // namespace panecheck::internal
