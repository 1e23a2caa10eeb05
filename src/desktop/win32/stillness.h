// Turns off the caret's blinking and the animations, for the whole session while this lives. The
// user's saved settings are not changed. Hold the turn.

#ifndef PANECHECK_SRC_DESKTOP_WIN32_STILLNESS_H_
#define PANECHECK_SRC_DESKTOP_WIN32_STILLNESS_H_

namespace panecheck::internal::win32 {

class Stillness {
 public:
  Stillness();
  Stillness(const Stillness&) = delete;
  Stillness& operator=(const Stillness&) = delete;
  ~Stillness();
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_DESKTOP_WIN32_STILLNESS_H_
