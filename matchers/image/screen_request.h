#ifndef PANECHECK_MATCHERS_IMAGE_SCREEN_REQUEST_H_
#define PANECHECK_MATCHERS_IMAGE_SCREEN_REQUEST_H_

#include "panecheck/screen.h"
#include "src/results/screen_subject.h"

namespace panecheck::internal {

// Converts the arguments of a screen macro to the request that the drivers take.
ScreenRequest RequestFor(const ScreenTarget& target, const ScreenOptions& options);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_IMAGE_SCREEN_REQUEST_H_
