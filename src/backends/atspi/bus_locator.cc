#include "src/backends/atspi/bus_locator.h"

namespace panecheck::internal::atspi {

absl::StatusOr<std::unique_ptr<dbus::ServiceThread>> StartBusLocator(
    const std::string& session_address, const std::string& accessibility_address) {
  return dbus::ServiceThread::Start(
      session_address, {"org.a11y.Bus"}, [accessibility_address](sd_bus_message* call) {
        if (dbus::IsCallOf(call, "GetAddress"))
          return sd_bus_reply_method_return(call, "s", accessibility_address.c_str());
        if (dbus::IsCallOf(call, "GetAll")) {
          return sd_bus_reply_method_return(call, "a{sv}", 2, "IsEnabled", "b", 1,
                                            "ScreenReaderEnabled", "b", 0);
        }
        const char* interface = nullptr;
        const char* property = nullptr;
        if (!dbus::IsCallOf(call, "Get") ||
            sd_bus_message_read(call, "ss", &interface, &property) <= 0)
          return 0;
        return sd_bus_reply_method_return(call, "v", "b",
                                          std::string_view(property) == "IsEnabled" ? 1 : 0);
      });
}

}  // namespace panecheck::internal::atspi
