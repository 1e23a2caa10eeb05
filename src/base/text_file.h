// Text files as editors and version control systems leave them.
#ifndef PANECHECK_SRC_BASE_TEXT_FILE_H_
#define PANECHECK_SRC_BASE_TEXT_FILE_H_

#include <string>
#include <string_view>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

// UTF-8 with "\n" line ends, from UTF-8 or UTF-16 with any line ends and perhaps a byte order mark.
// Any other encoding is an error that names `path` and the line.
absl::StatusOr<std::string> DecodeTextFile(std::string_view bytes, const Path& path);

absl::StatusOr<std::string> ReadTextFile(const Path& path, size_t limit);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_TEXT_FILE_H_
