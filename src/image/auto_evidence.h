// Decides whether a picture as a whole shows the work of another rasteriser. Another rasteriser
// changes most glyphs and edges a little. A real change touches a few of them, and leaves the rest
// the same byte for byte.
#ifndef PANECHECK_SRC_IMAGE_AUTO_EVIDENCE_H_
#define PANECHECK_SRC_IMAGE_AUTO_EVIDENCE_H_

#include <vector>

#include "src/image/auto_patches.h"
#include "src/image/marks.h"

namespace panecheck::internal {

enum class Evidence {
  kNone,
  kMotion,     // Several lines of text, or a whole shape, moved by a fraction of a pixel.
  kMostEdges,  // More than half of the picture's edges differ.
};

// `samples` are the patches that may be noise, and that lie outside all ignored regions.
Evidence FindEvidence(const ImagePair& pair, const Marks& marks,
                      const std::vector<const Patch*>& samples);

// Whether one of `others` is the opposite side of the same shape, and has moved the same way.
bool HasOtherSide(const Patch& edge, const std::vector<const Patch*>& others);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_EVIDENCE_H_
