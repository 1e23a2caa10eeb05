// Implements org.a11y.Bus, which tells programs that accessibility is on and gives its bus address.
// Qt 6.4 accepts the address in no other way, and the standard launcher would double a desktop's
// start-up time.
#ifndef PANECHECK_SRC_BACKENDS_ATSPI_BUS_LOCATOR_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_BUS_LOCATOR_H_

#include "src/backends/dbus/service_thread.h"

namespace panecheck::internal::atspi {

absl::StatusOr<std::unique_ptr<dbus::ServiceThread>> StartBusLocator(
    const std::string& session_address, const std::string& accessibility_address);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_BUS_LOCATOR_H_
