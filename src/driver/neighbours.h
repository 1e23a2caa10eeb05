// Finds elements by where they lie beside others.
#ifndef PANECHECK_SRC_DRIVER_NEIGHBOURS_H_
#define PANECHECK_SRC_DRIVER_NEIGHBOURS_H_

#include "src/driver/selector.h"
#include "src/driver/surface.h"

namespace panecheck::internal {

// Needs the bounds of all elements. Returns several only if they are equally near.
Elements NearestOn(Side side, const Element& anchor, const Elements& candidates);

// Applies a kBeside step. Fails unless its anchor is exactly one element, so that a mistyped anchor
// cannot pass for "no such element".
absl::StatusOr<Elements> NearestBeside(const SelectorStep& step, const Elements& candidates,
                                       Surface& surface, const Tree& tree,
                                       const Deadline& deadline);

// Gives each field without a label the text to its left, or else the text just above it.
absl::Status TieFieldsToLabels(Surface& surface, const Tree& tree, const Deadline& deadline);
// The same, but only if that could help the step.
absl::Status TieFieldsToLabelsFor(const SelectorStep& step, Surface& surface, const Tree& tree,
                                  const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_NEIGHBOURS_H_
