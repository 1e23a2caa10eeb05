// Lets a screen check capture an element, and name elements in its message.
#ifndef PANECHECK_SRC_DRIVER_ELEMENT_FRAMES_H_
#define PANECHECK_SRC_DRIVER_ELEMENT_FRAMES_H_

#include "src/driver/search.h"

namespace panecheck::internal {

std::shared_ptr<FrameSource> ElementFrames(BoundSelector what);

// Names the smallest element that covers most of a screen rectangle. Empty if there is none.
std::string NameElementAt(Surface& surface, const Rect& rect);
// Implements FrameSource::LocatorAt. The returned code uses a variable named `window` or `page`.
std::string LocateElementAt(Surface& surface, const Rect& rect);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_ELEMENT_FRAMES_H_
