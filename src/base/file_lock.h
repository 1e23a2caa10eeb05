#ifndef PANECHECK_SRC_BASE_FILE_LOCK_H_
#define PANECHECK_SRC_BASE_FILE_LOCK_H_

#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {

// Waits until no other process holds the lock, and holds it as long as the result lives. The file
// and its folders are made as needed. It may also be a folder that is there.
absl::StatusOr<UniqueFd> LockFile(const Path& file);

bool IsLocked(const Path& file);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_FILE_LOCK_H_
