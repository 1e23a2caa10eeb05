// Elements as the targets and the ignored regions of a screen check, and as names in its message.
#ifndef PANECHECK_SRC_DRIVER_ELEMENT_FRAMES_H_
#define PANECHECK_SRC_DRIVER_ELEMENT_FRAMES_H_

#include "src/driver/search.h"

namespace panecheck::internal {

std::shared_ptr<FrameSource> ElementFrames(Located what);
std::shared_ptr<RegionSource> ElementRegions(Located what);

// The smallest element that holds most of a rectangle of the screen; or nothing.
std::string NameElementAt(Surface& surface, const Rect& rect);
// As FrameSource::LocatorAt, on a variable that is called `window` or `page`.
std::string LocateElementAt(Surface& surface, const Rect& rect);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_ELEMENT_FRAMES_H_
