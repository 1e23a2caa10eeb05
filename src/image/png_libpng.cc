// The general PNG reader. libpng leaves by longjmp on an error, so the functions that call it hold
// nothing with a destructor.

#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <memory>

#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/png.h"

namespace panecheck::internal {
namespace {

class LibpngReader {
 public:
  explicit LibpngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, OnWarning)),
        info_(png_create_info_struct(png_)) {}
  LibpngReader(const LibpngReader&) = delete;
  LibpngReader& operator=(const LibpngReader&) = delete;
  ~LibpngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // Sets libpng up to give 8-bit RGBA.
  bool ReadHeader(Size& size) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, OnRead);
    png_set_user_limits(png_, kLongestSide, kLongestSide);
    // Text and profile chunks are never used, and could be decompression bombs.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    passes_ = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    size = {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
    return true;
  }

  bool ReadPixels(Size size, uint8_t* out) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    for (int pass = 0; pass < passes_; ++pass) {
      for (int y = 0; y < size.height; ++y) {
        png_read_row(png_, out + ptrdiff_t{y} * size.width * 4, nullptr);
      }
    }
    png_read_end(png_, nullptr);
    return !wrong_end_;
  }

  absl::Status Failure() const {
    return Error(ErrorCode::kFileError, Cat("is corrupt: ", message_.data(), "."));
  }

 private:
  void Keep(const char* message) { std::snprintf(message_.data(), message_.size(), "%s", message); }

  [[noreturn]] static void OnError(png_structp png, png_const_charp message) {
    static_cast<LibpngReader*>(png_get_error_ptr(png))->Keep(message);
    png_longjmp(png, 1);
  }

  // libpng only warns about problems after the last row: a wrong checksum, or more pixels than the
  // header declares. Treat both as errors, or they would go unnoticed.
  static void OnWarning(png_structp png, png_const_charp message) {
    if (std::strstr(message, "incorrect data check") == nullptr &&
        std::strstr(message, "Too much image data") == nullptr)
      return;
    auto* self = static_cast<LibpngReader*>(png_get_error_ptr(png));
    self->Keep(message);
    self->wrong_end_ = true;
  }

  static void OnRead(png_structp png, png_bytep out, size_t count) {
    std::string_view& rest = static_cast<LibpngReader*>(png_get_io_ptr(png))->rest_;
    if (rest.size() < count) png_error(png, "the file ends too early");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  std::array<char, 200> message_ = {};
  bool wrong_end_ = false;
  int passes_ = 1;
  png_structp png_;
  png_infop info_;
};

}  // namespace

absl::StatusOr<Image> DecodePngWithLibpng(std::string_view bytes) {
  LibpngReader reader(bytes);
  Size size;
  if (!reader.ReadHeader(size)) return reader.Failure();
  if (PixelCount(size) > kMostPixels) return Error(ErrorCode::kFileError, "is too large.");
  const auto pixels = std::make_shared<Buffer>(static_cast<size_t>(PixelCount(size)) * 4);
  if (!reader.ReadPixels(size, pixels->data())) return reader.Failure();
  return Image::Wrap(pixels->data(), size, PixelFormat::kRgba, 0, pixels);
}

}  // namespace panecheck::internal
