// The verdict on each pixel of a comparison, and the walk over two images that produces it.
#ifndef PANECHECK_SRC_IMAGE_MARKS_H_
#define PANECHECK_SRC_IMAGE_MARKS_H_

#include <functional>
#include <vector>

#include "panecheck/pixels.h"
#include "src/base/buffer.h"
#include "src/image/kernels.h"

namespace panecheck::internal {

// One Mark per pixel. Rows that are never written take no memory, and read as kSame. Threads may
// write different rows at once.
class Marks {
 public:
  Marks() = default;
  explicit Marks(Size size);

  Size size() const { return size_; }
  bool touched(int y) const { return touched_[static_cast<size_t>(y)] != 0; }
  const uint8_t* row(int y) const { return bytes_.data() + ptrdiff_t{y} * size_.width; }
  uint8_t* WritableRow(int y) {
    touched_[static_cast<size_t>(y)] = 1;
    return bytes_.data() + ptrdiff_t{y} * size_.width;
  }

  void Clear(const Rect& rect);

 private:
  Size size_;
  Buffer bytes_;
  std::vector<uint8_t> touched_;
};

// Some rows of one image as RGBA, with a margin all round that repeats the image's edge.
class Strip {
 public:
  void Load(const Image& image, int top, int bottom, int margin);

  // `y` counts from the top of the image. Both `y` and the column index may reach into the margin.
  const Rgba* row(int y) const { return origin_ + static_cast<ptrdiff_t>(stride_) * (y - top_); }
  Rgba* row(int y) { return origin_ + static_cast<ptrdiff_t>(stride_) * (y - top_); }
  size_t stride() const { return stride_; }

 private:
  std::vector<Rgba> pixels_;
  Rgba* origin_ = nullptr;
  size_t stride_ = 0;
  int top_ = 0;
};

// The same rows of both images.
struct Band {
  static constexpr int kHeight = 32;

  size_t index = 0;
  int top = 0;
  int bottom = 0;
  int width = 0;
  Strip a;
  Strip b;
};

// Two images of the same size, with the thread count and the kernels for comparing them.
struct ImagePair {
  const Image& a;
  const Image& b;
  int threads = 0;
  const Kernels& kernels = ActiveKernels();
  // The caller clears these regions' marks. A method must not learn from what is in them.
  std::vector<Rect> ignore = {};

  Size size() const { return a.size(); }
  size_t band_count() const {
    return static_cast<size_t>((a.height() + Band::kHeight - 1) / Band::kHeight);
  }
};

// Calls `visit` for each band with a difference in it, or within `reach` rows of it. Calls run in
// parallel, each thread with its own copy of `visit`. The bands are the same for any number of
// threads.
void ForEachDifferentBand(const ImagePair& pair, int margin, int reach,
                          const std::function<void(Band&)>& visit);

// Whether the images have the same size and the same pixels outside `ignore`.
bool SamePixels(const Image& a, const Image& b, const std::vector<Rect>& ignore = {});

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_MARKS_H_
