#include "src/backends/dbus/notifications.h"

#include "src/backends/dbus/bus.h"
#include "src/backends/dbus/service_thread.h"

namespace panecheck::internal::dbus {

int NotificationService::Answer(sd_bus_message* call) {
  constexpr size_t kMostNotifications = 10'000;
  Reply arguments(call);
  if (IsCallOf(call, "GetCapabilities"))
    return sd_bus_reply_method_return(call, "as", 2, "body", "actions");
  if (IsCallOf(call, "GetServerInformation"))
    return sd_bus_reply_method_return(call, "ssss", "panecheck", "panecheck", "1", "1.2");
  if (IsCallOf(call, "CloseNotification")) {
    const uint32_t id = arguments.Unsigned();
    if (id >= 1 && id <= all_.size()) all_[id - 1].withdrawn = true;
    return sd_bus_reply_method_return(call, "");
  }
  if (!IsCallOf(call, "Notify")) return 0;
  if (all_.size() == kMostNotifications) {
    return sd_bus_reply_method_errorf(call, SD_BUS_ERROR_LIMITS_EXCEEDED, "Too many notifications");
  }
  // A notification that replaces another is added too, so that a test cannot miss the earlier one.
  DesktopNotification& added = all_.emplace_back();
  added.program = arguments.String();
  const uint32_t replaced = arguments.Unsigned();
  if (replaced >= 1 && replaced < all_.size()) all_[replaced - 1].withdrawn = true;
  arguments.Skip("s");  // The icon.
  added.summary = arguments.String();
  added.body = arguments.String();
  arguments.ForEach([&] {
    const bool is_button = arguments.String() != "default";
    std::string label = arguments.AtEnd() ? "" : arguments.String();
    if (is_button) added.buttons.push_back(std::move(label));
  });
  return sd_bus_reply_method_return(call, "u", static_cast<uint32_t>(all_.size()));
}

}  // namespace panecheck::internal::dbus
