// Lets a screen check ignore what can be seen of some elements.
#ifndef PANECHECK_SRC_DRIVER_ELEMENT_MASKS_H_
#define PANECHECK_SRC_DRIVER_ELEMENT_MASKS_H_

#include "src/driver/search.h"

namespace panecheck::internal {

std::shared_ptr<RegionSource> ElementRegions(BoundSelector what);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_ELEMENT_MASKS_H_
