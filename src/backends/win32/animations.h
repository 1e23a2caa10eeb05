// Turns off the caret's blinking and the animations, for the whole session while this lives. The
// user's saved settings are not changed. Hold the turn.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_ANIMATIONS_H_
#define PANECHECK_SRC_BACKENDS_WIN32_ANIMATIONS_H_

namespace panecheck::internal::win32 {

class AnimationsOff {
 public:
  AnimationsOff();
  AnimationsOff(const AnimationsOff&) = delete;
  AnimationsOff& operator=(const AnimationsOff&) = delete;
  ~AnimationsOff();
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_ANIMATIONS_H_
