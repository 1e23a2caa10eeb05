#ifndef PANECHECK_SRC_BACKENDS_X11_KEYBOARD_H_
#define PANECHECK_SRC_BACKENDS_X11_KEYBOARD_H_

#include <map>
#include <vector>

#include "src/backends/x11/connection.h"
#include "src/backends/x11/ewmh.h"
#include "src/driver/keys.h"

namespace panecheck::internal::x11 {

// Key events through XTEST.
//
// A character that no key has is lent one of the key codes that the layout leaves unused. A program
// looks a key up when it gets round to the event, so a code is lent anew only after the program has
// shown that it has read all earlier ones.
class Keyboard {
 public:
  Keyboard(Connection& x, Ewmh& windows) : x_(x), windows_(windows) {}

  absl::Status Type(const std::vector<KeyId>& keys, Millis wait_limit);
  absl::Status Set(const KeyId& key, bool down);

  // Takes back the lent codes, on a display that outlives us.
  void RestoreLayout();

 private:
  struct Stroke {
    xcb_keycode_t code = 0;
    bool shifted = false;
  };

  absl::Status LoadLayout();
  void Send(xcb_keycode_t code, bool down);
  void Bind(xcb_keycode_t code, xcb_keysym_t symbol);
  // Makes as many of `symbols` typeable as fit, from `first` on, and returns where that ends.
  absl::StatusOr<size_t> Prepare(const std::vector<xcb_keysym_t>& symbols, size_t first);
  absl::Status TypeSymbols(const std::vector<xcb_keysym_t>& symbols, Millis wait_limit);

  Connection& x_;
  Ewmh& windows_;
  std::map<xcb_keysym_t, Stroke> strokes_;
  std::map<xcb_keycode_t, xcb_keysym_t> lent_;  // Every unused code; 0 while it is free.
  std::map<xcb_keysym_t, Stroke> held_;         // `shifted` if Shift went down for its sake.
};

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_KEYBOARD_H_
