#ifndef PANECHECK_SRC_BACKENDS_ATSPI_WINDOW_ELEMENTS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_WINDOW_ELEMENTS_H_

#include <map>
#include <memory>

#include "src/backends/atspi/program.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::atspi {

// Provides the elements of a desktop's windows. AT-SPI has no window handles, so this class also
// matches top-level objects to windows, and converts toolkit coordinates to screen coordinates.
class WindowElements {
 public:
  WindowElements(WindowSystem& window_system, std::string address)
      : window_system_(window_system), address_(std::move(address)) {}

  absl::StatusOr<ElementSource*> Of(const WindowState& window, const Deadline& deadline);

  // Qt's context menus can be found only while menu signals are on, but key events stay in order
  // only while the signals are off. These calls switch the signals. Other toolkits are unaffected.
  void BeforeRightClick(int process_id);
  void BeforeKeys();

  // These never wait for the program.
  bool HasTree(int process_id);
  std::string QtOf(int process_id) const;
  // True unless the program is known to use another toolkit.
  bool MayBeGtk3(int process_id) const;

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
