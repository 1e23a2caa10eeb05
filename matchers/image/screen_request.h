#ifndef PANECHECK_MATCHERS_IMAGE_SCREEN_REQUEST_H_
#define PANECHECK_MATCHERS_IMAGE_SCREEN_REQUEST_H_

#include "panecheck/screen.h"
#include "src/results/screen_subject.h"

namespace panecheck::internal {

// What the engines take in place of a macro's arguments.
ScreenRequest RequestFor(const ScreenTarget& target, const ScreenOptions& options);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_IMAGE_SCREEN_REQUEST_H_
