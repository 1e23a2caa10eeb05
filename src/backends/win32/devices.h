// The keyboard and the mouse, through SendInput.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_DEVICES_H_
#define PANECHECK_SRC_BACKENDS_WIN32_DEVICES_H_

#include <map>
#include <string>
#include <vector>

#include "panecheck/desktop_options.h"
#include "src/base/win32/api.h"
#include "src/driver/keys.h"

namespace panecheck::internal::win32 {

class Keyboard {
 public:
  absl::Status Type(const std::vector<KeyId>& keys, Millis wait_limit);
  absl::Status Set(const KeyId& key, bool down);
  // The language of the foreground window's layout, such as "en-US".
  static std::string Layout();

 private:
  // For each key that is down, the virtual keys that were pressed for it.
  std::map<std::string, std::vector<WORD>> held_;
  std::map<WORD, int> holders_;  // Press counts: Shift may be down alone and for a capital letter.
};

// SendInput adds to the keys and buttons that are down, and a test that was killed may have left
// some down. This releases them.
void ReleaseHeldInput();

absl::Status MovePointerTo(Point point);
absl::Status SetMouseButton(MouseButton button, bool down);
absl::Status TurnMouseWheel(Point notches);
absl::StatusOr<Point> ReadPointer();

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_DEVICES_H_
