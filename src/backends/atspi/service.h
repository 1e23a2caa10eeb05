// Accessibility on a Linux desktop: a private D-Bus, the AT-SPI registry and the element trees.

#ifndef PANECHECK_SRC_BACKENDS_ATSPI_SERVICE_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_SERVICE_H_

#include <memory>
#include <optional>
#include <string>
#include "src/backends/atspi/bus_locator.h"
#include "src/backends/atspi/window_elements.h"
#include "src/backends/linux/servers.h"

namespace panecheck::internal::atspi {

class Service : public Accessibility {
 public:
  // Starts the bus without waiting for it, so that the display can start meanwhile. The bus is both
  // the session bus and the accessibility bus. It does not auto-start services.
  absl::Status StartBus(Home& home);
  // Waits for the bus, and returns the address that programs will use. That is `existing_bus` if
  // the user's display has one that works.
  absl::StatusOr<std::string> Connect(WindowSystem& windows, std::string existing_bus, Home& home);
  const std::string& session_address() const { return address_; }
  Process* bus_process() const { return bus_.get(); }

  absl::StatusOr<ElementSource*> ElementsOf(const WindowState& window,
                                            const Deadline& deadline) override {
    return elements_->Of(window, deadline);
  }
  void AddVariables(Variables& environment) const override;
  absl::Status Health() override;
  bool HasTree(int process_id) override { return elements_->HasTree(process_id); }
  void BeforeKeys() override { elements_->BeforeKeys(); }
  void BeforeRightClick(int process_id) override { elements_->BeforeRightClick(process_id); }
  bool MenusNeedMotion(int process_id) override { return elements_->MayBeGtk3(process_id); }
  std::string QtOf(const WindowState& window) override {
    return elements_->QtOf(window.process_id);
  }

 private:
  std::string address_;
  UniqueFd ready_;  // The daemon writes a line to this pipe once it is listening.
  // Destroyed from the bottom up: clients before their servers.
  std::unique_ptr<Process> bus_;
  std::unique_ptr<Process> registry_;
  std::unique_ptr<dbus::ServiceThread> locator_;
  std::optional<WindowElements> elements_;
};

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_SERVICE_H_
