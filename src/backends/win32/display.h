// The logged-on user's desktop.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_DISPLAY_H_
#define PANECHECK_SRC_BACKENDS_WIN32_DISPLAY_H_

#include "src/driver/desktop/home.h"

namespace panecheck::internal::win32 {

// Waits until no other test uses the desktop. Sets every part of Platform except `accessibility`.
absl::StatusOr<Platform> OpenDesktop(const DesktopOptions& options);

// Implements Backend::prepare_home. Defined in home_settings.cc.
absl::StatusOr<Variables> PrepareHome(const DesktopOptions& options, Home& home);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_DISPLAY_H_
