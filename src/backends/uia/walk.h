// Turns a cached tree of UI Automation into ours, so that it reads like that of any toolkit.

#ifndef PANECHECK_SRC_BACKENDS_UIA_WALK_H_
#define PANECHECK_SRC_BACKENDS_UIA_WALK_H_

#include "src/backends/uia/node.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::uia {

struct Children {
  std::vector<Com<IUIAutomationElement>> objects;  // Each has its properties cached.
  bool sampled = false;                            // There are more.
};
using ChildSource = std::function<Children(IUIAutomationElement& parent, Role role)>;

// A popup may also be in the window's own subtree, and then counts once.
Tree BuildTree(const Com<IUIAutomationElement>& window,
               const std::vector<Com<IUIAutomationElement>>& popups, const ChildSource& children_of,
               bool with_hidden);

// Takes over what may change. Whether it is visible depends on its ancestors, which must be there.
void Update(Node& node, const Facts& facts);

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_WALK_H_
