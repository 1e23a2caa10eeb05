// Looks pixel by pixel at a small patch, in a picture that shows no other noise.
#ifndef PANECHECK_SRC_IMAGE_AUTO_EDGES_H_
#define PANECHECK_SRC_IMAGE_AUTO_EDGES_H_

#include "src/image/marks.h"

namespace panecheck::internal {

// Whether each changed pixel in `box` lies between a lighter and a darker neighbour, as
// anti-aliasing does. The pixels in the middle of a dot or a thin stroke do not.
bool OnlySmoothingDiffers(const ImagePair& pair, const Marks& marks, const Rect& box);

// Whether each changed pixel in `box` is one step of a curve or a slope that is drawn without
// anti-aliasing. Rasterisers disagree on a pixel whose centre lies exactly on the edge.
bool OnlyStairStepsDiffer(const ImagePair& pair, const Marks& marks, const Rect& box);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_EDGES_H_
