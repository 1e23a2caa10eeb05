// Combines the masks of ignored elements with what the baseline remembers of them.
//
// If a dialog covered an ignored element in the baseline and is missing now, the element's mask
// would hide that. So a baseline lists the covered parts in a text chunk, and they are compared.

#ifndef PANECHECK_SRC_RESULTS_MASKS_H_
#define PANECHECK_SRC_RESULTS_MASKS_H_

#include <map>

#include "src/image/frame_source.h"

namespace panecheck::internal {

// By the checksum of the locator, which may contain a secret.
using CoveredParts = std::map<std::string, std::vector<Rect>>;

// Returns the PNG unchanged if nothing is covered.
std::string WithCoveredParts(std::string png, const std::vector<Mask>& masks);
CoveredParts CoveredPartsOf(std::string_view png);

std::vector<Rect> RegionsToIgnore(const std::vector<Mask>& masks, const CoveredParts& in_baseline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_MASKS_H_
