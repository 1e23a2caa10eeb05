// The logged-on user's desktop.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_DISPLAY_H_
#define PANECHECK_SRC_BACKENDS_WIN32_DISPLAY_H_

#include "src/driver/desktop/home.h"

namespace panecheck::internal::win32 {

// Waits until no other test uses the desktop. The result has all parts but `accessibility`.
absl::StatusOr<Platform> OpenDesktop(const DesktopOptions& options);

// home_settings.cc: as Backend::prepare_home.
absl::StatusOr<Variables> PrepareHome(const DesktopOptions& options, Home& home);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_DISPLAY_H_
