// The operating system's own calls on files, which files.h is built on. After one has failed,
// SystemError tells why.

#ifndef PANECHECK_SRC_BASE_SYSTEM_FILES_H_
#define PANECHECK_SRC_BASE_SYSTEM_FILES_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {

enum class Opening { kRead, kNew, kAppend };
UniqueFd OpenFile(const Path& path, Opening opening);

// 0 at the end of the file, and -1 for a failure.
ptrdiff_t ReadSome(const UniqueFd& file, void* bytes, size_t size);
bool WriteAll(const UniqueFd& file, std::string_view bytes);
// Some file systems tell of a failed write only here.
bool CloseFile(UniqueFd file, Durability durability);

// Replaces `to` in one step.
bool RenameFile(const Path& from, const Path& to);
// Fails if something of that name is there.
bool MakeNewFolder(const Path& path);
std::optional<std::vector<Path>> EntriesOf(const Path& folder);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_SYSTEM_FILES_H_
