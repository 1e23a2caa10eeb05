#ifndef PANECHECK_SRC_DRIVER_DESKTOP_DIAGNOSTICS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_DIAGNOSTICS_H_

#include <memory>

#include "src/driver/desktop/desktop_driver.h"
#include "src/results/diagnostics.h"

namespace panecheck::internal {

// On the user's own display, the diagnostics cover only the windows of the test's programs.
std::shared_ptr<Diagnostics> DiagnosticsOf(std::shared_ptr<DesktopDriver> desktop);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_DIAGNOSTICS_H_
