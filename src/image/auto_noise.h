// The verdict of the auto method on each patch. A difference is forgiven only as far as the rest of
// the picture shows differences of the same kind.
#ifndef PANECHECK_SRC_IMAGE_AUTO_NOISE_H_
#define PANECHECK_SRC_IMAGE_AUTO_NOISE_H_

#include <vector>

#include "src/image/auto_patches.h"
#include "src/image/marks.h"

namespace panecheck::internal {

// Sets `tally.changed` of each patch that is not noise.
void JudgePatches(const ImagePair& pair, const Marks& marks, const CellRows& rows,
                  std::vector<Patch>& patches);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_NOISE_H_
