#ifndef PANECHECK_SRC_BACKENDS_PROBE_PROBED_PROGRAMS_H_
#define PANECHECK_SRC_BACKENDS_PROBE_PROBED_PROGRAMS_H_

#include "src/driver/desktop/backend.h"

namespace panecheck::internal::probe {

// Returns `platform` with an Accessibility that takes a program's elements from the program itself
// if it offers them, and else from the platform's own Accessibility.
absl::StatusOr<Platform> WithProbes(Platform platform, const DesktopOptions& options, Home& home);

}  // namespace panecheck::internal::probe

#endif  // PANECHECK_SRC_BACKENDS_PROBE_PROBED_PROGRAMS_H_
