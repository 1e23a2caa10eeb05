// Thin wrappers of the operating system's file calls, used by files.h. After a call fails,
// SystemError gives the cause.

#ifndef PANECHECK_SRC_BASE_SYSTEM_FILES_H_
#define PANECHECK_SRC_BASE_SYSTEM_FILES_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {

enum class OpenMode { kRead, kNew, kAppend };
UniqueFd OpenFile(const Path& path, OpenMode opening);

// 0 at the end of the file, and -1 for a failure.
ptrdiff_t ReadSome(const UniqueFd& file, void* bytes, size_t size);
bool WriteAll(const UniqueFd& file, std::string_view bytes);
// Some file systems report a failed write only when the file is closed.
bool CloseFile(UniqueFd file, Durability durability);

// Creates a file that gets its name only when all its bytes are on the disk, so that a killed
// writer leaves nothing. Returns false if that fails, as it does on most systems other than Linux.
bool CreateCompleteFile(const Path& path, std::string_view bytes);

// Replaces `to` atomically.
bool RenameFile(const Path& from, const Path& to);
// Fails if `path` already exists.
bool MakeNewFolder(const Path& path);
std::optional<std::vector<Path>> EntriesOf(const Path& folder);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_SYSTEM_FILES_H_
