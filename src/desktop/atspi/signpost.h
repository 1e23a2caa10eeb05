#ifndef PANECHECK_SRC_DESKTOP_ATSPI_SIGNPOST_H_
#define PANECHECK_SRC_DESKTOP_ATSPI_SIGNPOST_H_

#include <systemd/sd-bus.h>

#include <memory>
#include <string>
#include <thread>

#include "src/base/error.h"
#include "src/base/linux/descriptors.h"

namespace panecheck::internal::atspi {

// The service org.a11y.Bus, which tells programs that accessibility is on and where its bus is.
// Qt 6.4 accepts the address in no other way, and the stock launcher would double a desktop's
// start-up time. It answers from a thread, since programs start while the test does other things.
class Signpost {
 public:
  static absl::StatusOr<std::unique_ptr<Signpost>> Start(const std::string& session_address,
                                                         std::string accessibility_address);

  Signpost(const Signpost&) = delete;
  Signpost& operator=(const Signpost&) = delete;
  ~Signpost();

 private:
  Signpost() = default;
  static int Answer(sd_bus_message* call, void* self, sd_bus_error* error);
  void Serve();

  std::string address_;
  sd_bus* bus_ = nullptr;
  Pipe stop_;
  int creator_ = 0;
  std::unique_ptr<std::thread> thread_;
};

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_DESKTOP_ATSPI_SIGNPOST_H_
