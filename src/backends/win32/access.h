// Windows drops input without a word when it may not be delivered. These name the cause.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_ACCESS_H_
#define PANECHECK_SRC_BACKENDS_WIN32_ACCESS_H_

#include "src/base/error.h"

namespace panecheck::internal::win32 {

// An error in a service or an SSH session, on a locked screen and after Remote Desktop has left.
absl::Status RequireInteractiveDesktop();

// An error if the process has more rights than ours.
absl::Status RequireReach(int process_id);

// The same for two integrity levels, such as SECURITY_MANDATORY_HIGH_RID.
absl::Status CompareIntegrity(unsigned long ours, unsigned long theirs, int process_id);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_ACCESS_H_
