#ifndef PANECHECK_SRC_BACKENDS_ATSPI_BUS_LOCATOR_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_BUS_LOCATOR_H_

#include <systemd/sd-bus.h>

#include <memory>
#include <string>
#include <thread>

#include "src/base/error.h"
#include "src/base/linux/descriptors.h"

namespace panecheck::internal::atspi {

// Implements org.a11y.Bus, which tells programs that accessibility is on and gives its bus address.
// Qt 6.4 accepts the address in no other way, and the standard launcher would double a desktop's
// start-up time. It runs on its own thread, because programs start while the test is busy.
class BusLocator {
 public:
  static absl::StatusOr<std::unique_ptr<BusLocator>> Start(const std::string& session_address,
                                                           std::string accessibility_address);

  BusLocator(const BusLocator&) = delete;
  BusLocator& operator=(const BusLocator&) = delete;
  ~BusLocator();

 private:
  BusLocator() = default;
  static int Answer(sd_bus_message* call, void* self, sd_bus_error* error);
  void Serve();

  std::string address_;
  sd_bus* bus_ = nullptr;
  Pipe stop_;
  int creator_ = 0;
  std::unique_ptr<std::thread> thread_;
};

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_BUS_LOCATOR_H_
