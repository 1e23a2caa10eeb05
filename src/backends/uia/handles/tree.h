// Reads elements without UI Automation. Standard controls and menus are read with their window
// messages, and all other windows through MSAA.

#ifndef PANECHECK_SRC_BACKENDS_UIA_HANDLES_TREE_H_
#define PANECHECK_SRC_BACKENDS_UIA_HANDLES_TREE_H_

#include "src/base/win32/api.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::handles {

absl::StatusOr<Tree> ReadTree(HWND window, const ReadOptions& options, const Deadline& deadline);

// These functions accept only elements that came from ReadTree.
absl::Status Fill(const Elements& elements, unsigned details, const Deadline& deadline);
absl::StatusOr<bool> SendRequest(Element& element, const Request& request,
                                 const Deadline& deadline);
bool WouldHit(Element& element, Point point);

}  // namespace panecheck::internal::win32::handles

#endif  // PANECHECK_SRC_BACKENDS_UIA_HANDLES_TREE_H_
