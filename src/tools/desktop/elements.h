// The selector that the ui_ tools share, and elements as results.
#ifndef PANECHECK_SRC_TOOLS_DESKTOP_ELEMENTS_H_
#define PANECHECK_SRC_TOOLS_DESKTOP_ELEMENTS_H_

#include "src/driver/desktop/window_surface.h"
#include "src/driver/search.h"
#include "src/tools/desktop/desktop_call.h"

namespace panecheck::internal::tools {

// With `windowHandle`. Only one tool describes them to the model, and the others point to it.
std::vector<Parameter> SelectorParameters(bool described, std::vector<Parameter> more);
bool HasSelector(const DesktopCall& call);

enum class Purpose {
  kList,   // The window comes first, and then its dialogs.
  kLook,   // The same, and a control comes before its label.
  kClick,  // A modal dialog comes first.
  kType,   // The same, and only what takes text.
};

// Drops some of the elements, or puts them in another order.
using Refine = std::function<absl::Status(WindowMatches&)>;

// Waits for what the call's selector finds. With `foundIndex`, that is one element.
absl::StatusOr<WindowMatches> AwaitMatches(DesktopCall& call, Purpose purpose,
                                           const Deadline& deadline,
                                           const Refine& refine = nullptr);

// One look for the element of an id.
absl::StatusOr<WindowMatches> FindById(DesktopCall& call, const std::string& id,
                                       const Deadline& deadline);

// What finds this very element again.
Located LocatorFor(const WindowRef& window, Element& element);

// Its name; or its tooltip, as for a button that has only an icon.
const std::string& ShownName(const ElementState& state);

// Reads what DescribeElement needs.
absl::Status FillForDescribing(const WindowRef& window, const Elements& elements,
                               const Deadline& deadline);
// `click` is there for one that is in view.
Json DescribeElement(const DesktopCall& call, const WindowRef& window, Element& element);

// An open menu takes all keys.
bool HasOpenMenu(const WindowRef& window, const Deadline& deadline);

// Adds a window's topmost dialog to a result that is about the window itself.
void NoteDialog(DesktopCall& call, const WindowRef& window);

// Its children, as if mere layout were not there.
Elements ChildrenOf(const Element& element);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_ELEMENTS_H_
