// Reads text files in the encodings and line ends that editors and version control produce.
#ifndef PANECHECK_SRC_BASE_TEXT_FILE_H_
#define PANECHECK_SRC_BASE_TEXT_FILE_H_

#include <string>
#include <string_view>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

// Converts UTF-8 or UTF-16, with any line ends and an optional byte order mark, to UTF-8 with "\n"
// line ends. Any other encoding is an error that names `path` and the line.
absl::StatusOr<std::string> DecodeTextFile(std::string_view bytes, const Path& path);

absl::StatusOr<std::string> ReadTextFile(const Path& path, size_t limit);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_TEXT_FILE_H_
