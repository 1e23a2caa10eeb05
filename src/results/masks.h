// Combines the masks of ignored elements with what the baseline remembers of them.
//
// If a dialog covered an ignored element in the baseline and is missing now, the element's mask
// would hide that. So a baseline lists the covered parts in a text chunk, and they are compared.
// It also lists the translucent covers. The pixels under one are compared unless both pictures
// have that cover.

#ifndef PANECHECK_SRC_RESULTS_MASKS_H_
#define PANECHECK_SRC_RESULTS_MASKS_H_

#include <map>

#include "src/image/frame_source.h"

namespace panecheck::internal {

// A baseline has only the checksums of locators and paints, because those may contain a secret.
// The key is the checksum of the locator.
using StoredMasks = std::map<std::string, Mask>;

// Returns the PNG unchanged if there is no mask.
std::string WithMasks(std::string png, const std::vector<Mask>& masks);
StoredMasks MasksOf(std::string_view png);

std::vector<Rect> VisibleParts(const std::vector<Mask>& masks);
std::vector<Rect> RegionsToIgnore(const std::vector<Mask>& masks, const StoredMasks& in_baseline);

// Says why `changes` were compared although they lie in an ignored element, in lines that each
// start with a line break.
std::string ExplainChangesInMasks(const std::vector<Mask>& masks, const StoredMasks& in_baseline,
                                  const std::vector<Rect>& changes);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_MASKS_H_
