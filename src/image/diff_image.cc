// Draws a comparison in 16 colours, which makes it quick to compress.

#include <algorithm>
#include <memory>

#include "src/base/parallel.h"
#include "src/base/rects.h"
#include "src/image/compare.h"

namespace panecheck {
namespace internal {
namespace {

constexpr int kGreys = 12;
enum Ink : uint8_t { kOrange = kGreys, kRed, kBox, kIgnored };
static_assert(int{kOrange} + kChanged - kNoise == kRed);

std::vector<Color> Palette() {
  std::vector<Color> palette;
  for (int i = 0; i < kGreys; ++i) {
    const auto grey = static_cast<uint8_t>(255 - 8 * (kGreys - 1 - i));
    palette.push_back({grey, grey, grey});
  }
  palette.insert(palette.end(), {{255, 165, 0}, {255, 0, 0}, {160, 0, 200}, {196, 220, 255}});
  return palette;
}

class RowPainter {
 public:
  RowPainter(const Image& baseline, const MarkedComparison& result, const CompareOptions& options,
             int width)
      : baseline_(baseline),
        result_(result),
        options_(options),
        width_(width),
        pixels_(static_cast<size_t>(width)),
        inks_(static_cast<size_t>(width) + 1) {}

  void Paint(int y, uint8_t* out) {
    const Size shared = result_.marks.size();
    const size_t count = y < shared.height ? static_cast<size_t>(shared.width) : 0;
    uint8_t* inks = inks_.data();
    if (count > 0) {
      ActiveKernels().to_rgba(baseline_.row(y), baseline_.format(), count, pixels_.data());
      ActiveKernels().shade(pixels_.data(), count, kGreys, inks);
    }
    for (const Rect& rect : options_.ignore) Fill(rect, y, kIgnored);
    for (const ChangedRegion& region : result_.comparison.regions) {
      if (region.kind != ChangeKind::kNoise) Outline(Grown(region.box, 3), y);
    }
    std::fill(inks + count, inks + width_, kRed);
    if (count > 0 && result_.marks.touched(y)) {
      const uint8_t* marks = result_.marks.row(y);
      for (size_t x = 0; x < count; ++x) {
        inks[x] =
            marks[x] == kSame ? inks[x] : static_cast<uint8_t>(int{kOrange} - kNoise + marks[x]);
      }
    }
    for (size_t i = 0, end = inks_.size() / 2; i < end; ++i) {
      out[i] = static_cast<uint8_t>(inks[2 * i] << 4 | inks[2 * i + 1]);
    }
  }

 private:
  void Fill(const Rect& rect, int y, Ink ink) {
    const Rect part = Intersection(rect, {0, y, width_, 1});
    std::fill_n(inks_.begin() + part.x, part.width, ink);
  }

  void Outline(const Rect& box, int y) {
    if (y < box.y || y >= box.bottom()) return;
    if (y == box.y || y == box.bottom() - 1) return Fill(box, y, kBox);
    Fill({box.x, y, 1, 1}, y, kBox);
    Fill({box.right() - 1, y, 1, 1}, y, kBox);
  }

  const Image& baseline_;
  const MarkedComparison& result_;
  const CompareOptions& options_;
  int width_;
  std::vector<Rgba> pixels_;
  std::vector<uint8_t> inks_;
};

}  // namespace

IndexedImage PaintDiff(const Image& baseline, const MarkedComparison& result,
                       const CompareOptions& options) {
  IndexedImage diff;
  diff.size =
      BoundingBox(RectAt({}, baseline.size()), RectAt({}, result.comparison.actual_size)).size();
  diff.palette = Palette();
  const auto height = static_cast<size_t>(diff.size.height);
  diff.rows = Buffer(diff.stride() * height);
  constexpr size_t kRowsAtOnce = 256;
  ParallelFor((height + kRowsAtOnce - 1) / kRowsAtOnce, options.threads, [&](size_t part) {
    RowPainter painter(baseline, result, options, diff.size.width);
    for (size_t y = part * kRowsAtOnce; y < std::min(height, (part + 1) * kRowsAtOnce); ++y) {
      painter.Paint(static_cast<int>(y), diff.rows.data() + diff.stride() * y + 1);
    }
  });
  return diff;
}

}  // namespace internal

Image DrawDiff(const Image& baseline, const Image& actual, const CompareOptions& options) {
  using internal::Rgba;
  const internal::MarkedComparison result = internal::CompareAndMark(baseline, actual, options);
  if (!result.comparison.error.empty()) return {};
  const internal::IndexedImage diff = internal::PaintDiff(baseline, result, options);
  const auto pixels = std::make_shared<internal::Buffer>(
      static_cast<size_t>(internal::PixelCount(diff.size)) * sizeof(Rgba));
  auto* out = reinterpret_cast<Rgba*>(pixels->data());
  for (size_t at = 0; at < diff.rows.size(); at += diff.stride()) {
    const uint8_t* row = diff.rows.data() + at + 1;
    for (int x = 0; x < diff.size.width; ++x) {
      *out++ = internal::ToRgba(diff.palette[(row[x / 2] >> (x % 2 == 0 ? 4 : 0)) & 15]);
    }
  }
  return Image::Wrap(pixels->data(), diff.size, PixelFormat::kRgba, 0, pixels);
}

}  // namespace panecheck
