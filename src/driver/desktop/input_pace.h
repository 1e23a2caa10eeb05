// A game, or a Dear ImGui program, looks at the mouse and the keys once in each frame. It misses a
// press that ends within the frame. Toolkits queue events, and so get their input at full speed.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_INPUT_PACE_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_INPUT_PACE_H_

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

// Lives for one action.
class InputPace {
 public:
  // A `window` of 0 means the window with the keyboard focus.
  InputPace(Platform& platform, WindowHandle window, const Deadline& deadline);
  InputPace(const InputPace&) = delete;
  InputPace& operator=(const InputPace&) = delete;
  ~InputPace();

  bool frame_by_frame() const { return window_.handle != 0; }

  // Call this after each change of a key or a button. It returns once the program has seen it.
  absl::Status AwaitSeen() const;

 private:
  Platform& platform_;
  WindowState window_;
  Millis wait_limit_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_INPUT_PACE_H_
