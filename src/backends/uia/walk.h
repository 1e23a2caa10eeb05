// Converts a cached UI Automation tree to a Tree, which has the same form for every toolkit.

#ifndef PANECHECK_SRC_BACKENDS_UIA_WALK_H_
#define PANECHECK_SRC_BACKENDS_UIA_WALK_H_

#include "src/backends/uia/node.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::uia {

struct Children {
  std::vector<Com<IUIAutomationElement>> objects;  // Each has its properties cached.
  bool sampled = false;                            // True if some children were not read.
};
using ChildSource = std::function<Children(IUIAutomationElement& parent, Role role)>;

// A popup that is also in the window's own subtree is added only once.
Tree BuildTree(const Com<IUIAutomationElement>& window,
               const std::vector<Com<IUIAutomationElement>>& popups, const ChildSource& children_of,
               bool with_hidden);

// Copies the properties that can change. The node's ancestors must be set: visibility needs them.
void Update(Node& node, const Properties& facts);

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_WALK_H_
