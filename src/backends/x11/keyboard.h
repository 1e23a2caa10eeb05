#ifndef PANECHECK_SRC_BACKENDS_X11_KEYBOARD_H_
#define PANECHECK_SRC_BACKENDS_X11_KEYBOARD_H_

#include <map>
#include <vector>

#include "src/backends/x11/connection.h"
#include "src/backends/x11/ewmh.h"
#include "src/driver/keys.h"

namespace panecheck::internal::x11 {

// Sends key events through XTEST. A character that is not in the layout is bound temporarily
// ("lent") to an unused key code. A program looks up a key code only when it handles the event, so
// a code is rebound only after the program has confirmed that it has read all earlier events.
class Keyboard {
 public:
  Keyboard(Connection& x, Ewmh& windows) : x_(x), windows_(windows) {}

  absl::Status Type(const std::vector<KeyId>& keys, Millis wait_limit);
  absl::Status Set(const KeyId& key, bool down);

  // Removes the temporary bindings. This is needed on a display that outlives this process.
  void RestoreLayout();

 private:
  struct Stroke {
    xcb_keycode_t code = 0;
    bool shifted = false;
  };

  absl::Status LoadLayout();
  void Send(xcb_keycode_t code, bool down);
  void Bind(xcb_keycode_t code, xcb_keysym_t symbol);
  // Binds keys for as many `symbols` as fit, starting at `first`. Returns the end index.
  absl::StatusOr<size_t> Prepare(const std::vector<xcb_keysym_t>& symbols, size_t first);
  absl::Status TypeSymbols(const std::vector<xcb_keysym_t>& symbols, Millis wait_limit);

  Connection& x_;
  Ewmh& windows_;
  std::map<xcb_keysym_t, Stroke> strokes_;
  std::map<xcb_keycode_t, xcb_keysym_t> lent_;  // Every unused code; 0 while it is free.
  std::map<xcb_keysym_t, Stroke> held_;         // `shifted` if Shift was pressed for this key.
};

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_KEYBOARD_H_
