// Turns off caret blinking and animations for the whole Windows session while the object exists.
// The user's saved settings are not changed. The caller must hold the desktop lock.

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
