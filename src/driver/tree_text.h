// Elements in words: for messages, and for tree baselines.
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

// A line for each shown element, indented by its depth. Mere layout, scroll bars and separators
// are left out. An element in `ignored` gives only its role.
std::vector<std::string> TreeLines(const Element& top, const Elements& ignored = {});

class Surface;
// All that a window or a page shows, as evidence; or why that cannot be read.
std::string WholeTree(Surface& surface, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_TREE_TEXT_H_
