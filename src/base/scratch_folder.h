#ifndef PANECHECK_SRC_BASE_SCRATCH_FOLDER_H_
#define PANECHECK_SRC_BASE_SCRATCH_FOLDER_H_

#include <memory>

#include "src/base/error.h"
#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {

// A private temporary folder that is removed however this process ends.
//
// A cleanup process removes the folder once all holders of the lease descriptor have closed it.
// That process is detached, because on a timeout ctest kills the test's whole process tree. On
// Windows no process can leave a job object, so the next ScratchFolder removes any leftovers.
class ScratchFolder {
 public:
  static absl::StatusOr<std::unique_ptr<ScratchFolder>> Create();

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  // Waits for the removal. Processes that hold the lease must have ended.
  ~ScratchFolder();

  const Path& path() const { return path_; }

  // For ProcessSpec::lease_fd, so that the folder is not removed while a program writes to it.
  int lease_fd() const { return lease_.get(); }

  // Also removes one file elsewhere, such as a server's socket. Only on Linux.
  void AlsoRemove(const Path& file);

 private:
  ScratchFolder() = default;

  Path path_;
  int creator_ = 0;
  UniqueFd lease_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_SCRATCH_FOLDER_H_
