// All that the desktop engine needs from a window system. Requests are not waited for, and policy
// (waiting, checking, wording) stays on the other side, where every platform shares it.
#ifndef PANECHECK_SRC_DESKTOP_PLATFORM_H_
#define PANECHECK_SRC_DESKTOP_PLATFORM_H_

#include <memory>
#include <string>
#include <vector>

#include "panecheck/desktop_options.h"
#include "panecheck/pixels.h"
#include "panecheck/window_state.h"
#include "src/base/deadline.h"
#include "src/base/process.h"
#include "src/ui/keys.h"
#include "src/ui/surface.h"

namespace panecheck::internal {

class Home;

using WindowHandle = uint64_t;

enum class WindowCommand { kActivate, kMinimize, kMaximize, kUnmaximize, kClose };

// Whatever is on top at some point of the screen.
struct TopWindow {
  WindowHandle handle = 0;  // 0 for the bare desktop.
  bool popup = false;       // A menu, a list or a tooltip, which is not among Windows().
  int process_id = 0;
  Rect bounds;
};

class Platform {
 public:
  virtual ~Platform() = default;

  // What a program needs in its environment to appear here.
  virtual Variables environment() const = 0;
  virtual absl::StatusOr<std::vector<Monitor>> Monitors() = 0;

  // From the bottom of the stack to the top. `monitor` is left to the caller.
  virtual absl::StatusOr<std::vector<WindowState>> Windows() = 0;
  virtual absl::StatusOr<TopWindow> WindowAt(Point point) = 0;
  virtual absl::StatusOr<std::vector<TopWindow>> Popups() = 0;
  virtual absl::Status Request(WindowHandle window, WindowCommand command) = 0;
  virtual absl::Status RequestBounds(WindowHandle window, const Rect& bounds) = 0;

  // Types whatever modifiers are held or locked. `patience` is how long the program may take over
  // each few keys.
  virtual absl::Status Type(const std::vector<KeyId>& keys, Millis patience) = 0;
  virtual absl::Status SetKey(const KeyId& key, bool down) = 0;
  // As the platform calls it, such as "us".
  virtual absl::StatusOr<std::string> KeyboardLayout() = 0;
  virtual absl::Status MovePointer(Point point) = 0;
  virtual absl::Status SetButton(MouseButton button, bool down) = 0;
  // In notches; positive is right and down.
  virtual absl::Status TurnWheel(Point notches) = 0;
  virtual absl::StatusOr<Point> PointerPosition() = 0;

  virtual absl::Status SetClipboard(std::string text) = 0;
  virtual absl::StatusOr<std::string> Clipboard(const Deadline& deadline) = 0;

  virtual absl::StatusOr<Image> CaptureScreen(const Rect& rect) = 0;
  // The window's own pixels, whatever covers it.
  virtual absl::StatusOr<Image> CaptureWindow(WindowHandle window) = 0;
  // Draws the pointer into an image whose top left pixel is at `origin` on the screen.
  virtual absl::Status DrawPointer(Image& image, Point origin) = 0;

  // It lives as long as the platform. Fails with kNoAccessibility while the program has no tree.
  virtual absl::StatusOr<ElementSource*> ElementsOf(const WindowState& window,
                                                    const Deadline& deadline) = 0;

  // Returns once the window manager, and then the window's program, have dealt with all that was
  // sent so far; or the window is gone. 0 stands for the window that has the keyboard.
  virtual absl::Status AwaitProgram(WindowHandle window, const Deadline& deadline) = 0;

  // An error if a part of the desktop itself is gone. That takes programs with it, and so is asked
  // before one is blamed.
  virtual absl::Status Health() = 0;

  // Returns when something has happened since the last call, or one of `fds` is readable.
  virtual void WaitForEvent(std::vector<int> fds, const Deadline& deadline) = 0;
};

// Errors that every platform words alike.
absl::Status NotResponding(int process_id, const Deadline& deadline);
absl::Status NoTree(int process_id, const Deadline& deadline);

struct PlatformOptions {
  DesktopOptions desktop;
  bool current_display = false;
};

absl::StatusOr<std::unique_ptr<Platform>> StartPlatform(const PlatformOptions& options, Home& home);

// A program that a private desktop runs.
struct Requirement {
  std::string name;
  std::string purpose;
  std::string package;  // On Debian and Ubuntu.
  bool optional = false;
  std::optional<Path> found;
};

std::vector<Requirement> CheckRequirements();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DESKTOP_PLATFORM_H_
