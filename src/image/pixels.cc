#include "panecheck/pixels.h"

#include <algorithm>
#include <cstdlib>
#include <ostream>

#include "src/base/buffer.h"
#include "src/base/rects.h"
#include "src/image/kernels.h"

namespace panecheck {

using internal::Rgba;

namespace {

Rgba* WritableRow(const Image& image, int y) {
  return reinterpret_cast<Rgba*>(const_cast<uint8_t*>(image.row(y)));
}

ptrdiff_t Offset(int x, PixelFormat format) {
  return static_cast<ptrdiff_t>(internal::BytesPerPixel(format)) * x;
}

}  // namespace

Image::Image(Size size, Color fill) : Image(Allocate(size)) {
  Fill(internal::RectAt({}, size), fill);
}

Image Image::Allocate(Size size) {
  if (size.width <= 0 || size.height <= 0) return {};
  const auto buffer = std::make_shared<internal::Buffer>(
      static_cast<size_t>(internal::PixelCount(size)) * sizeof(Rgba));
  Image image = Wrap(buffer->data(), size, PixelFormat::kRgba, 0, buffer);
  image.writable_ = true;
  return image;
}

Image Image::Wrap(const void* pixels, Size size, PixelFormat format, ptrdiff_t stride,
                  std::shared_ptr<const void> owner) {
  const ptrdiff_t row_size = Offset(size.width, format);
  if (stride == 0) stride = row_size;
  Image image;
  if (pixels == nullptr || size.width <= 0 || size.height <= 0 || std::abs(stride) < row_size) {
    return image;
  }
  image.owner_ = std::move(owner);
  image.pixels_ = static_cast<const uint8_t*>(pixels);
  image.stride_ = stride;
  image.size_ = size;
  image.format_ = format;
  return image;
}

Color Image::At(Point point) const {
  Rgba pixel = 0;
  if (internal::Encloses(internal::RectAt({}, size_), point)) {
    internal::PortableKernels().to_rgba(row(point.y) + Offset(point.x, format_), format_, 1,
                                        &pixel);
  }
  return internal::ToColor(pixel);
}

Image Image::Crop(const Rect& rect) const {
  const Rect part = internal::Intersection(rect, internal::RectAt({}, size_));
  if (part.empty()) return {};
  return Wrap(row(part.y) + Offset(part.x, format_), part.size(), format_, stride_, owner_);
}

Image Image::Copy() const {
  Image copy = Allocate(size_);
  for (int y = 0; y < height(); ++y) {
    internal::ActiveKernels().to_rgba(row(y), format_, static_cast<size_t>(width()),
                                      WritableRow(copy, y));
  }
  return copy;
}

void Image::Fill(const Rect& rect, Color color) {
  if (!writable_ || owner_.use_count() != 1) *this = Copy();
  const Rect part = internal::Intersection(rect, internal::RectAt({}, size_));
  for (int y = part.y; y < part.bottom(); ++y) {
    std::fill_n(WritableRow(*this, y) + part.x, part.width, internal::ToRgba(color));
  }
}

std::ostream& operator<<(std::ostream& out, Color color) {
  out << '#';
  for (int c = 0; c < (color.alpha == 255 ? 3 : 4); ++c) {
    const int value = internal::Channel(internal::ToRgba(color), c);
    out << "0123456789abcdef"[value >> 4] << "0123456789abcdef"[value & 15];
  }
  return out;
}

std::ostream& operator<<(std::ostream& out, const Image& image) {
  if (image.empty()) return out << "an empty image";
  return out << "a " << image.size() << " image";
}

}  // namespace panecheck
