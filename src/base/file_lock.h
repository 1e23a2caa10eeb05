#ifndef PANECHECK_SRC_BASE_FILE_LOCK_H_
#define PANECHECK_SRC_BASE_FILE_LOCK_H_

#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {

// Waits for an exclusive lock, and holds it until the returned descriptor is closed. Creates the
// file and its parent folders if needed. `file` may also be an existing folder.
absl::StatusOr<UniqueFd> LockFile(const Path& file);

bool IsLocked(const Path& file);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_FILE_LOCK_H_
