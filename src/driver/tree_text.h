// Formats elements as text, for messages and tree baselines.
#ifndef PANECHECK_SRC_DRIVER_TREE_TEXT_H_
#define PANECHECK_SRC_DRIVER_TREE_TEXT_H_

#include <string>
#include <vector>

#include "src/base/deadline.h"
#include "src/driver/tree.h"

namespace panecheck::internal {

// Button "Save"
std::string NameOf(const ElementState& state);

// The name, a field's content and the states that are set: CheckBox "Subscribe" [checked]
// Bounds and the focus are left out, since they change with fonts and timing.
std::string LineOf(const Element& element);

// A baseline is the same with and without a probe, unless only a probe has its target. A message
// also has a probe's ids.
enum class TreeUse { kBaseline, kBaselineThroughProbe, kMessage };

// Returns a line for each shown element, indented by its depth. Leaves out layout-only containers,
// scroll bars and separators. For an element in `ignored`, prints only the role.
std::vector<std::string> TreeLines(const Element& top, const Elements& ignored = {},
                                   TreeUse use = TreeUse::kMessage);

class Surface;
// Returns the tree of a window or page as text for diagnostics, or why it cannot be read.
std::string WholeTree(Surface& surface, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_TREE_TEXT_H_
