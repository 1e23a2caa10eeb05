// Windows silently drops input that it cannot deliver. These checks report the cause.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_ACCESS_H_
#define PANECHECK_SRC_BACKENDS_WIN32_ACCESS_H_

#include "src/base/error.h"

namespace panecheck::internal::win32 {

// Fails in a service or an SSH session, on a locked screen, and after Remote Desktop disconnects.
absl::Status RequireInteractiveDesktop();

// An error if the process has more rights than ours.
absl::Status RequireNotElevated(int process_id);

// Like RequireNotElevated, but compares two integrity levels, such as SECURITY_MANDATORY_HIGH_RID.
absl::Status CompareIntegrity(unsigned long ours, unsigned long theirs, int process_id);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_ACCESS_H_
