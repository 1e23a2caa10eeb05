#include "src/base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

namespace panecheck::internal {

absl::StatusOr<UniqueFd> LockFile(const Path& file) {
  PC_RETURN_IF_ERROR(MakeFolders(file.parent_path()));
  const std::string what = "Cannot lock " + ForDisplay(file);
  UniqueFd lock(
      open(file.c_str(), (IsFolder(file) ? O_RDONLY : O_RDWR | O_CREAT) | O_CLOEXEC, 0666));
  if (!lock.valid()) return SystemError(ErrorCode::kFileError, what);
  while (flock(lock.get(), LOCK_EX) != 0) {
    if (errno != EINTR) return SystemError(ErrorCode::kFileError, what);
  }
  return lock;
}

bool IsLocked(const Path& file) {
  const UniqueFd probe(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return probe.valid() && flock(probe.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace panecheck::internal
