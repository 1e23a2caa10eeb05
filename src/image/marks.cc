#include "src/image/marks.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "src/base/parallel.h"
#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

// Starting a thread takes as long as going over this many pixels.
constexpr int64_t kPixelsPerThread = 400'000;

class RowComparer {
 public:
  RowComparer(const Image& a, const Image& b) : a_(a), b_(b) {}

  bool Same(int y, const std::vector<Rect>& ignore = {}) {
    const auto width = static_cast<size_t>(a_.width());
    if (a_.format() == b_.format()) {
      if (std::memcmp(a_.row(y), b_.row(y), width * BytesPerPixel(a_.format())) == 0) return true;
      if (a_.format() != PixelFormat::kBgrx && ignore.empty()) return false;
    }
    scratch_.resize(2 * width);
    Rgba* a = scratch_.data();
    Rgba* b = a + width;
    ActiveKernels().to_rgba(a_.row(y), a_.format(), width, a);
    ActiveKernels().to_rgba(b_.row(y), b_.format(), width, b);
    for (const Rect& rect : ignore) {
      const Rect part = Intersection(rect, {0, y, a_.width(), 1});
      std::copy_n(a + part.x, part.width, b + part.x);
    }
    return std::equal(a, b, b);
  }

 private:
  const Image& a_;
  const Image& b_;
  std::vector<Rgba> scratch_;
};

}  // namespace

Marks::Marks(Size size)
    : size_(size),
      bytes_(static_cast<size_t>(PixelCount(size)), Buffer::Use::kSparse),
      touched_(static_cast<size_t>(size.height)) {}

void Marks::Clear(const Rect& rect) {
  const Rect part = Intersection(rect, RectAt({}, size_));
  for (int y = part.y; y < part.bottom(); ++y) {
    if (touched(y)) std::fill_n(WritableRow(y) + part.x, part.width, kSame);
  }
}

void Strip::Load(const Image& image, int top, int bottom, int margin) {
  const int width = image.width();
  const auto edge = static_cast<size_t>(margin);
  stride_ = static_cast<size_t>(width) + 2 * edge;
  pixels_.resize(
      std::max(pixels_.size(), stride_ * (static_cast<size_t>(bottom - top) + 2 * edge)));
  origin_ = pixels_.data() + stride_ * edge + edge;
  top_ = top;
  for (int y = top - margin; y < bottom + margin; ++y) {
    Rgba* out = row(y);
    ActiveKernels().to_rgba(image.row(std::clamp(y, 0, image.height() - 1)), image.format(),
                            static_cast<size_t>(width), out);
    std::fill_n(out - margin, margin, out[0]);
    std::fill_n(out + width, margin, out[width - 1]);
  }
}

void ForEachDifferentBand(const ImagePair& pair, int margin, int reach,
                          const std::function<void(Band&)>& visit) {
  const int height = pair.size().height;
  const int64_t useful =
      pair.threads > 0 ? pair.threads : PixelCount(pair.size()) / kPixelsPerThread;
  const int threads = static_cast<int>(std::clamp<int64_t>(useful, 1, ThreadCount(pair.threads)));
  std::atomic<size_t> next{0};
  ParallelFor(std::min(static_cast<size_t>(threads), pair.band_count()), threads, [&](size_t) {
    Band band;
    const std::function<void(Band&)> own_visit =
        visit;  // NOLINT(performance-unnecessary-copy-initialization)
    band.width = pair.size().width;
    RowComparer rows(pair.a, pair.b);
    for (band.index = next++; band.index < pair.band_count(); band.index = next++) {
      band.top = static_cast<int>(band.index) * Band::kHeight;
      band.bottom = std::min(band.top + Band::kHeight, height);
      const int end = std::min(band.bottom + reach, height);
      int y = std::max(band.top - reach, 0);
      while (y < end && rows.Same(y)) ++y;
      if (y == end) continue;
      band.a.Load(pair.a, band.top, band.bottom, margin);
      band.b.Load(pair.b, band.top, band.bottom, margin);
      own_visit(band);
    }
  });
}

bool SamePixels(const Image& a, const Image& b, const std::vector<Rect>& ignore) {
  if (a.size() != b.size()) return false;
  RowComparer rows(a, b);
  for (int y = 0; y < a.height(); ++y) {
    if (!rows.Same(y, ignore)) return false;
  }
  return true;
}

}  // namespace panecheck::internal
