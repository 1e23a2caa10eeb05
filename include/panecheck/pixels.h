// Pictures in memory.
#ifndef PANECHECK_PIXELS_H_
#define PANECHECK_PIXELS_H_

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>

#include "panecheck/geometry.h"

namespace panecheck {

// Eight bits a channel. Alpha is not premultiplied.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
};

inline bool operator==(Color a, Color b) {
  return a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha;
}
inline bool operator!=(Color a, Color b) { return !(a == b); }

// "#2563eb", or "#2563eb80" if it is not opaque.
std::ostream& operator<<(std::ostream& out, Color color);

// The order of a pixel's bytes in memory. The fourth byte of kBgrx is not read.
enum class PixelFormat { kRgb, kRgba, kBgra, kBgrx };

// A picture. Copies are cheap, since they share their pixels.
//
//   pc::Image frame = pc::Image::Wrap(buffer.data(), {640, 480}, pc::PixelFormat::kBgra);
//   EXPECT_SCREEN_MATCHES(frame, "first_frame");
//
// An empty image is the result of a capture or a `Wrap` that failed. It matches nothing.
class Image {
 public:
  Image() = default;
  Image(Size size, Color fill);

  // Looks at memory without copying it. The memory must outlive the image and its copies, unless
  // `owner` keeps it alive; `Copy()` lifts that need. `stride` is the distance in bytes from one
  // row to the next: 0 for rows without padding, and negative for rows stored from the bottom up,
  // with `pixels` pointing at the top row. Gives an empty image if `pixels` is null or a row does
  // not fit into the stride.
  static Image Wrap(const void* pixels, Size size, PixelFormat format, std::ptrdiff_t stride = 0,
                    std::shared_ptr<const void> owner = nullptr);

  bool empty() const { return pixels_ == nullptr; }
  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  PixelFormat format() const { return format_; }
  const std::uint8_t* row(int y) const { return pixels_ + stride_ * y; }

  // Whether the image keeps its own memory alive, as all do but those of a plain `Wrap`.
  bool owns_pixels() const { return owner_ != nullptr; }

  // Transparent black outside the image.
  Color At(Point point) const;

  // The part of `rect` that lies inside the image. It shares the pixels.
  Image Crop(const Rect& rect) const;

  // An RGBA image with pixels of its own.
  Image Copy() const;

  // Paints a rectangle. Other copies of the image, and wrapped memory, stay as they are.
  void Fill(const Rect& rect, Color color);

 private:
  static Image Allocate(Size size);

  std::shared_ptr<const void> owner_;
  const std::uint8_t* pixels_ = nullptr;
  std::ptrdiff_t stride_ = 0;
  Size size_;
  PixelFormat format_ = PixelFormat::kRgba;
  bool writable_ = false;
};

// "a 640x480 image"
std::ostream& operator<<(std::ostream& out, const Image& image);

}  // namespace panecheck

#endif  // PANECHECK_PIXELS_H_
