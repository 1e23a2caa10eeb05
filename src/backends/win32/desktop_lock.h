// All tests on Windows share one desktop, so a lock lets only one test use it at a time.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_DESKTOP_LOCK_H_
#define PANECHECK_SRC_BACKENDS_WIN32_DESKTOP_LOCK_H_

#include "src/base/error.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal::win32 {

// Waits until no other process tree holds the desktop lock, then takes it. The lock is held until
// every process of this tree has closed the returned handle or exited.
absl::StatusOr<UniqueFd> LockDesktop();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_DESKTOP_LOCK_H_
