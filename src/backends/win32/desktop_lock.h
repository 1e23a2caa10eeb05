// All tests on Windows share one desktop, and so take turns.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_DESKTOP_LOCK_H_
#define PANECHECK_SRC_BACKENDS_WIN32_DESKTOP_LOCK_H_

#include "src/base/error.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal::win32 {

// Waits until no other family of processes has the desktop. The turn lasts until the last member of
// this family has dropped the result, or has ended.
absl::StatusOr<UniqueFd> LockDesktop();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_DESKTOP_LOCK_H_
