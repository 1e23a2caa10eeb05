// Actions on the icons in the tray.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_TRAY_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_TRAY_H_

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

struct TrayIconRef {
  std::shared_ptr<DesktopDriver> desktop;
  std::string name;  // The title or the tooltip. Empty for the only icon.
};

absl::StatusOr<std::vector<DesktopNotification>> ListNotifications(DesktopDriver& desktop);

// Waits until there is exactly one such icon.
absl::StatusOr<TrayEntry> AwaitTrayIcon(const TrayIconRef& icon, const Deadline& deadline);
absl::Status ClickTrayIcon(const TrayIconRef& icon, const Deadline& deadline);
absl::Status ClickTrayMenu(const TrayIconRef& icon, const std::vector<std::string>& path,
                           const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_TRAY_H_
