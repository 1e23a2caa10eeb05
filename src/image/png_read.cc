// Checks the structure of any PNG, and decodes the common 8-bit forms itself.

#include <libdeflate.h>

#include <array>
#include <cstring>
#include <memory>

#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/kernels.h"
#include "src/image/png.h"

namespace panecheck::internal {
namespace {

enum ColorType : uint8_t {
  kGrey = 0,
  kTruecolor = 2,
  kPalette = 3,
  kGreyAlpha = 4,
  kWithAlpha = 6
};

struct Chunks {
  Size size;
  int depth = 0;
  int color_type = 0;
  bool unusual = false;  // Interlaced, or has another feature that is left to libpng.
  std::string palette;
  std::string transparency;
  std::vector<std::string_view> data;
  size_t data_size = 0;
};

absl::Status Bad(std::string_view message, const Hint& hint = {}) {
  return Error(ErrorCode::kFileError, message, hint);
}

uint32_t BigEndian(std::string_view bytes, size_t at) {
  uint32_t value = 0;
  for (size_t i = 0; i < 4; ++i) value = value << 8 | static_cast<uint8_t>(bytes[at + i]);
  return value;
}

absl::Status ExplainWrongSignature(std::string_view bytes) {
  if (bytes.empty()) return Bad("is empty.");
  if (StartsWith(kPngSignature, bytes)) return Bad("is truncated: it ends inside its signature.");
  if (bytes.substr(0, 64).find("version https://git-lfs") != std::string_view::npos) {
    return Bad("is a Git LFS pointer, not the image.", "Fetch the image: git lfs pull");
  }
  if (StartsWith(bytes, "\x89PNG")) {
    return Bad("is corrupt: its line endings were converted as if it were text.",
               "Add \"*.png binary\" to .gitattributes, and store the image again.");
  }
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kOthers = {
      {{"\xFF\xD8\xFF", "JPEG"}, {"GIF8", "GIF"}, {"RIFF", "WebP"}, {"BM", "BMP"}}};
  for (const auto& [magic, name] : kOthers) {
    if (StartsWith(bytes, magic)) return Bad(Cat("is not a PNG file: it looks like ", name, "."));
  }
  return Bad("is not a PNG file.");
}

absl::Status ReadHeader(std::string_view body, Chunks& chunks) {
  const uint32_t width = BigEndian(body, 0);
  const uint32_t height = BigEndian(body, 4);
  if (width == 0 || height == 0) return Bad("is corrupt: it has no pixels.");
  if (width > kLongestSide || height > kLongestSide || int64_t{width} * height > kMostPixels) {
    return Bad(Cat("is too large: it has ", width, "x", height,
                   " pixels, and the limit is as many as 16384x16384, with no side above ",
                   kLongestSide, "."));
  }
  chunks.size = {static_cast<int>(width), static_cast<int>(height)};
  chunks.depth = static_cast<uint8_t>(body[8]);
  chunks.color_type = static_cast<uint8_t>(body[9]);
  chunks.unusual = body[10] != 0 || body[11] != 0 || body[12] != 0;
  return absl::OkStatus();
}

absl::StatusOr<Chunks> ReadChunks(std::string_view bytes) {
  if (!StartsWith(bytes, kPngSignature)) return ExplainWrongSignature(bytes);
  Chunks chunks;
  std::string_view previous;
  for (size_t at = kPngSignature.size(); previous != "IEND";) {
    if (bytes.size() - at < 12 || bytes.size() - at - 12 < BigEndian(bytes, at)) {
      return Bad(
          Cat("is truncated: it ends after ", bytes.size(), " bytes, before the image does."));
    }
    const size_t length = BigEndian(bytes, at);
    const std::string_view type = bytes.substr(at + 4, 4);
    const std::string_view body = bytes.substr(at + 8, length);
    if (libdeflate_crc32(0, type.data(), length + 4) != BigEndian(bytes, at + 8 + length)) {
      return Bad(Cat("is corrupt: the checksum of its ", Quote(type), " chunk at byte ", at,
                     " is wrong."));
    }
    if (previous.empty()) {
      if (type != "IHDR" || length != 13) return Bad("is corrupt: it has no header.");
      PC_RETURN_IF_ERROR(ReadHeader(body, chunks));
    } else if (type == "IDAT") {
      chunks.unusual |= !chunks.data.empty() && previous != "IDAT";
      chunks.data.push_back(body);
      chunks.data_size += length;
    } else if (type == "PLTE" || type == "tRNS") {
      std::string& slot = type == "PLTE" ? chunks.palette : chunks.transparency;
      chunks.unusual |=
          !slot.empty() || !chunks.data.empty() || (type == "tRNS" && chunks.palette.empty());
      slot = body;
    } else {
      const bool critical = (type[0] & 0x20) == 0;
      chunks.unusual |= critical && type != "IEND";
    }
    previous = type;
    at += length + 12;
  }
  // Deflate shrinks by 1032 to 1 at best, so a small file cannot make us allocate much.
  if (PixelCount(chunks.size) / 8 * chunks.depth / 1032 >= static_cast<int64_t>(chunks.data_size)) {
    return Bad(Cat("is corrupt: it has too little data for ", chunks.size, " pixels."));
  }
  return chunks;
}

// Returns the bytes per pixel if the fast path supports the format, and otherwise 0.
size_t FastStep(const Chunks& chunks) {
  if (chunks.unusual || chunks.depth != 8) return 0;
  if (chunks.color_type == kPalette) {
    const size_t colors = chunks.palette.size() / 3;
    const bool plain = colors > 0 && colors <= 256 && chunks.palette.size() % 3 == 0;
    return plain && chunks.transparency.size() <= colors ? 1 : 0;
  }
  if (!chunks.transparency.empty()) return 0;
  if (chunks.color_type == kGrey) return 1;
  if (chunks.color_type == kTruecolor) return 3;
  return chunks.color_type == kWithAlpha ? 4 : 0;
}

absl::Status Inflate(const Chunks& chunks, Buffer* file, Buffer& out) {
  Buffer joined;
  std::string_view stream = chunks.data[0];
  if (chunks.data.size() > 1) {
    joined = Buffer(chunks.data_size);
    uint8_t* end = joined.data();
    for (const std::string_view part : chunks.data) {
      std::memcpy(end, part.data(), part.size());
      end += part.size();
    }
    stream = joined.view();
    if (file != nullptr) *file = Buffer();
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const libdeflate_result result = libdeflate_zlib_decompress(
      inflater.get(), stream.data(), stream.size(), out.data(), out.size(), nullptr);
  if (result == LIBDEFLATE_SUCCESS) return absl::OkStatus();
  return Bad(result == LIBDEFLATE_BAD_DATA
                 ? "is corrupt: its compressed pixels are damaged or fail their checksum."
                 : Cat("is corrupt: its data is not that of ", chunks.size, " pixels."));
}

Image ExpandIndices(const Chunks& chunks, const Buffer& rows) {
  std::array<Rgba, 256> table = {};
  for (size_t i = 0; i < table.size(); ++i) {
    const auto byte = [](std::string_view bytes, size_t at, uint8_t otherwise) {
      return at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : otherwise;
    };
    const auto grey = static_cast<uint8_t>(i);
    table[i] =
        ToRgba(chunks.color_type == kGrey
                   ? Color{grey, grey, grey}
                   : Color{byte(chunks.palette, 3 * i, 0), byte(chunks.palette, 3 * i + 1, 0),
                           byte(chunks.palette, 3 * i + 2, 0), byte(chunks.transparency, i, 255)});
  }
  const auto pixels =
      std::make_shared<Buffer>(static_cast<size_t>(PixelCount(chunks.size)) * sizeof(Rgba));
  auto* out = reinterpret_cast<Rgba*>(pixels->data());
  const uint8_t* index = rows.data();
  for (int y = 0; y < chunks.size.height; ++y) {
    ++index;
    for (int x = 0; x < chunks.size.width; ++x) *out++ = table[*index++];
  }
  return Image::Wrap(pixels->data(), chunks.size, PixelFormat::kRgba, 0, pixels);
}

// Unfilters the rows in place in the inflated buffer. Each row keeps its leading filter byte.
absl::StatusOr<Image> DecodeFast(const Chunks& chunks, size_t step, Buffer* file) {
  const size_t row_size = static_cast<size_t>(chunks.size.width) * step;
  const size_t stride = row_size + 1;
  const auto rows = std::make_shared<Buffer>(stride * static_cast<size_t>(chunks.size.height));
  PC_RETURN_IF_ERROR(Inflate(chunks, file, *rows));
  const std::vector<uint8_t> zeros(row_size);
  const uint8_t* above = zeros.data();
  const Kernels& kernels = ActiveKernels();
  const uint8_t* const end = rows->data() + rows->size();
  for (uint8_t* row = rows->data(); row < end; row += stride) {
    if (row[0] > kFilterPaeth) return Bad("is corrupt: a row has an unknown filter.");
    if (row[0] == kFilterPaeth && row + stride < end && row[stride] == kFilterPaeth) {
      kernels.unfilter_two(step, above, row_size, row + 1, row + stride + 1);
      row += stride;
    } else {
      kernels.unfilter(static_cast<PngFilter>(row[0]), step, above, row_size, row + 1);
    }
    above = row + 1;
  }
  if (step == 1) return ExpandIndices(chunks, *rows);
  return Image::Wrap(rows->data() + 1, chunks.size,
                     step == 3 ? PixelFormat::kRgb : PixelFormat::kRgba,
                     static_cast<ptrdiff_t>(stride), rows);
}

// If `file` holds the bytes, it may be freed early, which lowers the peak of memory.
absl::StatusOr<Image> Decode(std::string_view bytes, Buffer* file) {
  PC_ASSIGN_OR_RETURN(const Chunks chunks, ReadChunks(bytes));
  const size_t step = FastStep(chunks);
  return step == 0 ? DecodePngWithLibpng(bytes) : DecodeFast(chunks, step, file);
}

absl::StatusOr<Image> Named(absl::StatusOr<Image> image, const Path& path) {
  if (image.ok()) return image;
  return WithMessage(image.status(), Cat(ForDisplay(path), " ", MessageOf(image.status())));
}

}  // namespace

absl::StatusOr<Image> DecodePng(std::string_view bytes) { return Decode(bytes, nullptr); }

absl::StatusOr<Image> DecodePngFile(std::string_view bytes, const Path& path) {
  return Named(DecodePng(bytes), path);
}

absl::StatusOr<Image> ReadPngFile(const Path& path) {
  PC_ASSIGN_OR_RETURN(Buffer bytes, ReadBytes(path, kLargestPngFile));
  return Named(Decode(bytes.view(), &bytes), path);
}

std::string_view PngText(std::string_view png, std::string_view keyword) {
  const std::string start = Cat("tEXt", keyword).append(1, '\0');
  for (size_t at = kPngSignature.size(); at + 12 <= png.size();) {
    const size_t length = BigEndian(png, at);
    if (length > png.size() - at - 12) break;
    const std::string_view chunk = png.substr(at + 4, length + 4);
    if (StartsWith(chunk, start)) return chunk.substr(start.size());
    at += length + 12;
  }
  return {};
}

}  // namespace panecheck::internal
