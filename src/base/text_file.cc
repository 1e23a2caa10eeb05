#include "src/base/text_file.h"

#include <algorithm>

#include "src/base/text.h"

namespace panecheck::internal {

absl::StatusOr<std::string> DecodeTextFile(std::string_view bytes, const Path& path) {
  std::string text = StartsWith(bytes, "\xFE\xFF")   ? ToUtf8(bytes, "UTF-16BE")
                     : StartsWith(bytes, "\xFF\xFE") ? ToUtf8(bytes, "UTF-16LE")
                                                     : std::string(bytes);
  if (StartsWith(text, "\xEF\xBB\xBF")) text.erase(0, 3);
  text = ReplaceAll(ReplaceAll(std::move(text), "\r\n", "\n"), "\r", "\n");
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
