#ifndef PANECHECK_SRC_BACKENDS_ATSPI_WINDOW_ELEMENTS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_WINDOW_ELEMENTS_H_

#include <map>
#include <memory>

#include "src/backends/atspi/program.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::atspi {

// The elements of a desktop's windows. AT-SPI knows nothing of window handles, so this also tells
// which top-level object is which window, and turns each toolkit's coordinates into the screen's.
class WindowElements {
 public:
  WindowElements(WindowSystem& window_system, std::string address)
      : window_system_(window_system), address_(std::move(address)) {}

  absl::StatusOr<ElementSource*> Of(const WindowState& window, const Deadline& deadline);

  // Qt's context menus can be found only if they are watched for as they open, and keys keep their
  // order only while they are not. Both calls do nothing for other toolkits.
  void BeforeRightClick(int process_id);
  void BeforeKeys();

 private:
  absl::StatusOr<Program*> ProgramOf(int process_id, const Deadline& deadline);

  WindowSystem& window_system_;
  std::string address_;
  std::unique_ptr<Bus> bus_;
  Program* watched_ = nullptr;
  std::map<int, std::unique_ptr<Program>> programs_;
  std::map<std::pair<int, WindowHandle>, std::unique_ptr<ElementSource>> windows_;
};

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_WINDOW_ELEMENTS_H_
