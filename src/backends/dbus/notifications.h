// Implements org.freedesktop.Notifications, and keeps what programs send to it.
#ifndef PANECHECK_SRC_BACKENDS_DBUS_NOTIFICATIONS_H_
#define PANECHECK_SRC_BACKENDS_DBUS_NOTIFICATIONS_H_

#include <systemd/sd-bus.h>

#include <vector>

#include "panecheck/tray_state.h"

namespace panecheck::internal::dbus {

class NotificationService {
 public:
  static constexpr const char* kName = "org.freedesktop.Notifications";

  // A ServiceThread::Handler.
  int Answer(sd_bus_message* call);
  const std::vector<DesktopNotification>& all() const { return all_; }

 private:
  std::vector<DesktopNotification> all_;  // The id of a notification is its index plus one.
};

}  // namespace panecheck::internal::dbus

#endif  // PANECHECK_SRC_BACKENDS_DBUS_NOTIFICATIONS_H_
