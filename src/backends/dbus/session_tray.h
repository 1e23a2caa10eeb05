// The tray and the notification service of a desktop, by the protocols StatusNotifierItem, dbusmenu
// and org.freedesktop.Notifications. Nothing is drawn.
#ifndef PANECHECK_SRC_BACKENDS_DBUS_SESSION_TRAY_H_
#define PANECHECK_SRC_BACKENDS_DBUS_SESSION_TRAY_H_

#include "src/driver/desktop/backend.h"

namespace panecheck::internal::dbus {

absl::StatusOr<std::shared_ptr<Tray>> StartTray(const std::string& session_address);

}  // namespace panecheck::internal::dbus

#endif  // PANECHECK_SRC_BACKENDS_DBUS_SESSION_TRAY_H_
