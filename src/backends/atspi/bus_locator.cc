#include "src/backends/atspi/bus_locator.h"

#include <poll.h>
#include <unistd.h>

#include <array>

namespace panecheck::internal::atspi {

absl::StatusOr<std::unique_ptr<BusLocator>> BusLocator::Start(const std::string& session_address,
                                                              std::string accessibility_address) {
  std::unique_ptr<BusLocator> locator(new BusLocator);
  locator->address_ = std::move(accessibility_address);
  locator->creator_ = getpid();
  PC_ASSIGN_OR_RETURN(locator->stop_, MakePipe());
  int result = sd_bus_new(&locator->bus_);
  if (result >= 0) result = sd_bus_set_address(locator->bus_, session_address.c_str());
  if (result >= 0) result = sd_bus_set_bus_client(locator->bus_, 1);
  if (result >= 0) result = sd_bus_start(locator->bus_);
  if (result >= 0)
    result = sd_bus_add_object(locator->bus_, nullptr, "/org/a11y/bus", Answer, locator.get());
  if (result >= 0) result = sd_bus_request_name(locator->bus_, "org.a11y.Bus", 0);
  if (result < 0) {
    errno = -result;
    return SystemError(ErrorCode::kDisplayLost, "Cannot announce the accessibility bus");
  }
  locator->thread_ = std::make_unique<std::thread>(&BusLocator::Serve, locator.get());
  return locator;
}

BusLocator::~BusLocator() {
  // A forked copy has no thread to wait for.
  if (getpid() != creator_)
    static_cast<void>(thread_.release());  // NOLINT(bugprone-unused-return-value)
  if (thread_ != nullptr) {
    while (write(stop_.write.get(), "", 1) < 0 && errno == EINTR) {
    }
    thread_->join();
  }
  sd_bus_close_unref(bus_);
}

int BusLocator::Answer(sd_bus_message* call, void* self, sd_bus_error* /*error*/) {
  const auto is = [&](const char* method) {
    return sd_bus_message_is_method_call(call, nullptr, method) > 0;
  };
  if (is("GetAddress")) {
    return sd_bus_reply_method_return(call, "s", static_cast<BusLocator*>(self)->address_.c_str());
  }
  if (is("GetAll")) {
    return sd_bus_reply_method_return(call, "a{sv}", 2, "IsEnabled", "b", 1, "ScreenReaderEnabled",
                                      "b", 0);
  }
  const char* interface = nullptr;
  const char* property = nullptr;
  if (!is("Get") || sd_bus_message_read(call, "ss", &interface, &property) <= 0) return 0;
  return sd_bus_reply_method_return(call, "v", "b",
                                    std::string_view(property) == "IsEnabled" ? 1 : 0);
}

void BusLocator::Serve() {
  for (int result = 0; (result = sd_bus_process(bus_, nullptr)) >= 0;) {
    if (result > 0) continue;
    std::array<pollfd, 2> fds = {
        {{sd_bus_get_fd(bus_), static_cast<int16_t>(sd_bus_get_events(bus_)), 0},
         {stop_.read.get(), POLLIN, 0}}};
    if (poll(fds.data(), fds.size(), -1) > 0 && fds[1].revents != 0) return;
  }
}

}  // namespace panecheck::internal::atspi
