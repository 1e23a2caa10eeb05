// The selector that the ui_ tools share, and the description of elements in their results.
#ifndef PANECHECK_SRC_TOOLS_DESKTOP_ELEMENTS_H_
#define PANECHECK_SRC_TOOLS_DESKTOP_ELEMENTS_H_

#include "src/driver/desktop/window_surface.h"
#include "src/driver/search.h"
#include "src/tools/desktop/desktop_call.h"

namespace panecheck::internal::tools {

// Includes `windowHandle`. Only one tool sets `described`; the others rely on its descriptions.
std::vector<Parameter> SelectorParameters(bool described, std::vector<Parameter> more);
bool HasSelector(const DesktopCall& call);

enum class Purpose {
  kList,   // Searches the window first, and then its dialogs.
  kLook,   // Like kList, but prefers a control to its label.
  kClick,  // Searches a modal dialog first.
  kType,   // Like kClick, but finds only elements that accept text.
};

// Drops some of the elements, or puts them in another order.
using Refine = std::function<absl::Status(WindowMatches&)>;

// Waits until the call's selector matches. With `foundIndex`, returns exactly one element.
absl::StatusOr<WindowMatches> AwaitMatches(DesktopCall& call, Purpose purpose,
                                           const Deadline& deadline,
                                           const Refine& refine = nullptr);

// Searches once, without waiting, for the element that has this id.
absl::StatusOr<WindowMatches> FindById(DesktopCall& call, const std::string& id,
                                       const Deadline& deadline);

// Returns a locator that finds this same element again.
BoundSelector LocatorFor(const WindowRef& window, Element& element);

// Returns the element's name, or else its tooltip, e.g. for a button that has only an icon.
const std::string& ShownName(const ElementState& state);

// Reads what DescribeElement needs.
absl::Status FillForDescribing(const WindowRef& window, const Elements& elements,
                               const Deadline& deadline);
// The result has a `click` point only if the element is in view.
Json DescribeElement(const DesktopCall& call, const WindowRef& window, Element& element);

// An open menu receives all key presses.
bool HasOpenMenu(const WindowRef& window, const Deadline& deadline);

// Adds a window's topmost dialog to a result that is about the window itself.
void NoteDialog(DesktopCall& call, const WindowRef& window);

// Returns the element's children, with each layout-only container replaced by its own children.
Elements ChildrenOf(const Element& element);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_ELEMENTS_H_
