#include "src/tools/picture.h"

// clang-format off: jpeglib.h needs FILE and size_t first.
#include <jpeglib.h>
#include <cstdio>
// clang-format on

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

namespace panecheck::internal::tools {
namespace {

struct Share {
  size_t from;
  size_t to;
  float weight;
};

// How much of each old pixel goes into each new one, along one axis.
std::vector<Share> SharesOf(int before, int after) {
  std::vector<Share> shares;
  // Use a unit in which an old pixel is `after` long and a new pixel is `before` long.
  const auto old_size = static_cast<size_t>(after);
  const auto new_size = static_cast<size_t>(before);
  for (size_t at = 0; at < old_size * new_size;) {
    const size_t end = std::min((at / old_size + 1) * old_size, (at / new_size + 1) * new_size);
    shares.push_back({at / old_size, at / new_size,
                      static_cast<float>(end - at) / static_cast<float>(new_size)});
    at = end;
  }
  return shares;
}

}  // namespace

Image ScaledDown(const Image& image, Size size) {
  if (size == image.size()) return image;
  const Image rgba = image.Copy();
  const size_t width = static_cast<size_t>(size.width) * 3;
  const std::vector<Share> across = SharesOf(image.width(), size.width);
  const auto pixels =
      std::make_shared<std::vector<uint8_t>>(width * static_cast<size_t>(size.height));
  std::vector<float> sums(width);
  size_t row = 0;
  const auto finish_row = [&] {
    for (size_t i = 0; i < width; ++i)
      (*pixels)[row * width + i] =
          static_cast<uint8_t>(std::min(std::exchange(sums[i], 0.0F) + 0.5F, 255.0F));
    ++row;
  };
  for (const Share& down : SharesOf(image.height(), size.height)) {
    if (down.to != row) finish_row();
    const uint8_t* source = rgba.row(static_cast<int>(down.from));
    for (const Share& share : across) {
      for (size_t channel = 0; channel < 3; ++channel) {
        sums[share.to * 3 + channel] +=
            static_cast<float>(source[share.from * 4 + channel]) * share.weight * down.weight;
      }
    }
  }
  finish_row();
  return Image::Wrap(pixels->data(), size, PixelFormat::kRgb, 0, pixels);
}

std::string EncodeJpeg(const Image& image, int quality) {
  // libjpeg exits the process on an error. A bad size is the only error that an image can cause.
  if (image.empty() || std::max(image.width(), image.height()) > JPEG_MAX_DIMENSION) return {};
  const Image rgba = image.Copy();
  jpeg_compress_struct jpeg = {};
  jpeg_error_mgr errors = {};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = static_cast<JDIMENSION>(image.width());
  jpeg.image_height = static_cast<JDIMENSION>(image.height());
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  // Disable chroma subsampling, which would blur small coloured text.
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < image.height(); ++y) {
    auto* row = const_cast<JSAMPLE*>(rgba.row(y));
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(reinterpret_cast<const char*>(bytes), size);
  std::free(bytes);
  return file;
}

}  // namespace panecheck::internal::tools
