#include "src/backends/win32/display.h"

#include <cmath>
#include <mutex>

#include "src/backends/win32/access.h"
#include "src/backends/win32/animations.h"
#include "src/backends/win32/capture.h"
#include "src/backends/win32/clipboard.h"
#include "src/backends/win32/desktop_lock.h"
#include "src/backends/win32/devices.h"
#include "src/backends/win32/messages.h"
#include "src/backends/win32/pixels.h"
#include "src/backends/win32/top_windows.h"
#include "src/base/rects.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::win32 {
namespace {

// The real monitors cannot be reconfigured, so a test that needs more gets an error. The default
// screen size does not count as a requirement.
absl::Status CheckMonitors(const DesktopOptions& options, const std::vector<Monitor>& monitors) {
  constexpr const char* kHint = "On Windows, tests run on the machine's own monitors.";
  if (monitors.size() < std::max<size_t>(options.monitors.size(), 1)) {
    return Error(ErrorCode::kMonitorNotFound,
                 Cat("The test asks for ", options.monitors.size(),
                     " monitors, and there is room on ", monitors.size(), "."),
                 kHint);
  }
  const Rect& primary = monitors[0].bounds;
  if (options.size != DesktopOptions().size && !Encloses(primary, RectAt({}, options.size))) {
    return Error(ErrorCode::kUnsupported,
                 Cat("The test asks for a screen of ", options.size,
                     ", and the primary monitor has ", primary.size(), "."),
                 kHint);
  }
  const auto percent = static_cast<int>(DpiAt(nullptr) * 100 / USER_DEFAULT_SCREEN_DPI);
  if (options.scale == 1 || std::abs(options.scale * 100 - percent) < 1) return absl::OkStatus();
  return Error(ErrorCode::kUnsupported,
               Cat("The test asks for a scale of ", options.scale * 100,
                   "%, and the primary monitor has ", percent, "%."),
               kHint);
}

// State shared by all desktops of this process. The lock is declared first to be released last.
struct SharedDesktop {
  explicit SharedDesktop(UniqueFd taken) : desktop_lock(std::move(taken)) {}
  UniqueFd desktop_lock;
  AnimationsOff animations_off;
};

absl::StatusOr<std::shared_ptr<SharedDesktop>> JoinSharedDesktop() {
  static auto* const kMutex = new std::mutex;
  static auto* const kCurrent = new std::weak_ptr<SharedDesktop>;
  const std::lock_guard lock(*kMutex);
  std::shared_ptr<SharedDesktop> shared = kCurrent->lock();
  if (shared != nullptr) return shared;
  PC_ASSIGN_OR_RETURN(UniqueFd desktop_lock, LockDesktop());
  ReleaseHeldInput();
  *kCurrent = shared = std::make_shared<SharedDesktop>(std::move(desktop_lock));
  return shared;
}

class Win32Display : public WindowSystem, public InputDevices, public ScreenCapture {
 public:
  absl::Status Start(const DesktopOptions& options) {
    EnableDpiAwareness();
    const ScopedDpiAwareness real;
    PC_RETURN_IF_ERROR(RequireInteractiveDesktop());
    const std::vector<Monitor> monitors = ReadMonitors();
    PC_RETURN_IF_ERROR(CheckMonitors(options, monitors));
    PC_ASSIGN_OR_RETURN(shared_, JoinSharedDesktop());
    // Park the pointer at the right edge: the middle causes hover effects, and the corners are hot.
    return MovePointerTo({monitors[0].bounds.right() - 1, monitors[0].bounds.center().y});
  }

  Variables environment() const override { return {}; }

  absl::StatusOr<std::vector<Monitor>> Monitors() override { return InRealPixels(ReadMonitors); }

  absl::StatusOr<std::vector<WindowState>> Windows() override {
    const ScopedDpiAwareness real;
    return windows_.Windows();
  }

  absl::StatusOr<TopWindow> WindowAt(Point point) override {
    return InRealPixels(TopWindows::WindowAt, point);
  }

  absl::StatusOr<std::vector<TopWindow>> Popups() override {
    return InRealPixels(TopWindows::Popups);
  }

  absl::Status Request(WindowHandle window, WindowCommand command) override {
    return TopWindows::Request(ToWindow(window), command);
  }

  absl::Status RequestBounds(WindowHandle window, const Rect& bounds) override {
    return InRealPixels(TopWindows::RequestBounds, ToWindow(window), bounds);
  }

  absl::Status Type(const std::vector<KeyId>& keys, Millis wait_limit) override {
    return keyboard_.Type(keys, wait_limit);
  }

  absl::Status SetKey(const KeyId& key, bool down) override { return keyboard_.Set(key, down); }
  absl::StatusOr<std::string> KeyboardLayout() override { return Keyboard::Layout(); }
  absl::Status MovePointer(Point point) override { return InRealPixels(MovePointerTo, point); }

  absl::Status SetButton(MouseButton button, bool down) override {
    return InRealPixels(SetMouseButton, button, down);
  }

  absl::Status TurnWheel(Point notches) override { return InRealPixels(TurnMouseWheel, notches); }
  absl::StatusOr<Point> PointerPosition() override { return InRealPixels(ReadPointer); }
  absl::Status SetClipboard(std::string text) override { return WriteClipboard(text); }

  absl::StatusOr<std::string> Clipboard(const Deadline& deadline) override {
    return ReadClipboard(deadline);
  }

  absl::StatusOr<Image> CaptureScreen(const Rect& rect) override {
    return InRealPixels(CopyScreen, rect);
  }

  absl::StatusOr<Image> CaptureWindow(WindowHandle window) override {
    return InRealPixels(CopyWindow, ToWindow(window));
  }

  absl::Status DrawPointer(Image& image, Point origin) override {
    return InRealPixels(AddPointer, image, origin);
  }

  // Waits twice, because the first wait ends early if the program paints in the middle of its work.
  // If the window has closed, waits for the foreground window instead.
  absl::Status AwaitProgram(WindowHandle window, const Deadline& deadline) override {
    for (int round = 0; round < 2; ++round) {
      const HWND target =
          IsWindow(ToWindow(window)) != 0 ? ToWindow(window) : GetForegroundWindow();
      if (target == nullptr) continue;
      PC_RETURN_IF_ERROR(InRealPixels(AwaitIdle, target, deadline));
      if (const HWND content = AppContentOf(target)) {
        MessageSender sender(deadline);
        sender.Send(content, WM_NULL);
        PC_RETURN_IF_ERROR(sender.status());
      }
    }
    return absl::OkStatus();
  }

  absl::Status Health() override { return absl::OkStatus(); }  // The desktop outlives this process.

  // Poll once per frame, because Windows sends no event when another program paints.
  void WaitForEvent(std::vector<int> fds, const Deadline& deadline) override {
    WaitUntilReadable(fds, deadline.AtMost(Millis(15)));
  }

 private:
  template <typename Function, typename... Arguments>
  static std::invoke_result_t<Function, Arguments...> InRealPixels(Function function,
                                                                   Arguments&&... arguments) {
    const ScopedDpiAwareness real;
    return function(std::forward<Arguments>(arguments)...);
  }

  std::shared_ptr<SharedDesktop> shared_;
  TopWindows windows_;
  Keyboard keyboard_;
};

}  // namespace

absl::StatusOr<Platform> OpenDesktop(const DesktopOptions& options) {
  const auto display = std::make_shared<Win32Display>();
  PC_RETURN_IF_ERROR(display->Start(options));
  return Platform{display, display, display, nullptr};
}

}  // namespace panecheck::internal::win32
