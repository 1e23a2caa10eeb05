#include "src/base/text_file.h"

#include <algorithm>

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

std::string FromUtf16(std::string_view bytes, bool big_endian) {
  std::u32string text;
  for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    const auto unit = static_cast<char32_t>(high << 8 | low);
    if (unit >> 10 == 0x37 && !text.empty() && text.back() >> 10 == 0x36) {
      text.back() = 0x10000 + ((text.back() & 0x3FF) << 10 | (unit & 0x3FF));
    } else {
      text += unit;
    }
  }
  return EncodeUtf8(text);
}

}  // namespace

absl::StatusOr<std::string> DecodeTextFile(std::string_view bytes, const Path& path) {
  const bool big_endian = StartsWith(bytes, "\xFE\xFF");
  std::string decoded = big_endian || StartsWith(bytes, "\xFF\xFE") ? FromUtf16(bytes, big_endian)
                                                                    : std::string(bytes);
  if (StartsWith(decoded, "\xEF\xBB\xBF")) decoded.erase(0, 3);
  std::string text;
  text.reserve(decoded.size());
  for (size_t i = 0; i < decoded.size(); ++i) {
    if (decoded[i] != '\r' || decoded[i + 1] != '\n')
      text += decoded[i] == '\r' ? '\n' : decoded[i];
  }
  size_t bad = text.find('\0');
  if (bad == std::string::npos && DecodeUtf8(text, &bad)) return text;
  const auto line = std::count(text.begin(), text.begin() + static_cast<ptrdiff_t>(bad), '\n') + 1;
  return Error(ErrorCode::kFileError, Cat(ForDisplay(path), ":", line, " is not UTF-8 text."),
               "Save the file as UTF-8.");
}

absl::StatusOr<std::string> ReadTextFile(const Path& path, size_t limit) {
  PC_ASSIGN_OR_RETURN(const Buffer bytes, ReadBytes(path, limit));
  return DecodeTextFile(bytes.view(), path);
}

}  // namespace panecheck::internal
