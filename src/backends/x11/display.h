// An X display: a private one, or the one that the user works on.

#ifndef PANECHECK_SRC_BACKENDS_X11_DISPLAY_H_
#define PANECHECK_SRC_BACKENDS_X11_DISPLAY_H_

#include <memory>
#include <string>
#include "src/base/process.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::x11 {

class Display : public WindowSystem, public InputDevices, public ScreenCapture {
 public:
  static std::shared_ptr<Display> Create();

  // Returns while the window manager is still starting, so that other servers can start meanwhile.
  virtual absl::Status Start(const DesktopOptions& options, bool current_display, Home& home) = 0;
  virtual absl::Status AwaitWindowManager() = 0;
  // Null on the user's display.
  virtual Process* server_process() const = 0;

  // Toolkits look for the accessibility bus in a property of the root window. Only a private
  // display's property is ever set.
  virtual std::string AccessibilityBus() = 0;
  virtual void SetAccessibilityBus(const std::string& address) = 0;
};

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_DISPLAY_H_
