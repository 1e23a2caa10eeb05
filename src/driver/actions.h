// Actions on elements. Each action waits for its element, and then acts once.
#ifndef PANECHECK_SRC_DRIVER_ACTIONS_H_
#define PANECHECK_SRC_DRIVER_ACTIONS_H_

#include "src/driver/hover.h"

namespace panecheck::internal {

// ---- mouse_actions.cc ----

absl::Status ClickElement(const BoundSelector& what, const HoverOptions& options, Gesture gesture,
                          const Deadline& deadline);
absl::Status DragToElement(const BoundSelector& from, const BoundSelector& to,
                           const HoverOptions& options, const Gesture& gesture,
                           const Deadline& deadline);
absl::Status DragInElement(const BoundSelector& what, std::vector<Point> path, HoverOptions options,
                           const Gesture& gesture, const Deadline& deadline);

// Presses Escape at most `most` times, while an open popup would consume the next click.
void ClosePopups(Surface& surface, size_t most);

// `path[0]` names an item of the menu bar, or a button that opens a menu.
absl::Status ClickMenu(const BoundSelector& window, const std::vector<std::string>& path,
                       const Deadline& deadline);
absl::Status ClickContextMenu(const BoundSelector& what, const std::vector<std::string>& path,
                              const Deadline& deadline);

absl::Status RevealElement(const BoundSelector& what, const Deadline& deadline);

// ---- key_actions.cc ----

struct FocusResult {
  Found found;
  bool had_focus = false;
};

absl::StatusOr<FocusResult> FocusElement(const BoundSelector& what, const Deadline& deadline);

struct Typing {
  std::string_view text;
  bool clear = false;
  bool secret = false;
};

// Both return whether the text is a secret. Text in a password field is always a secret.
absl::StatusOr<bool> TypeInto(const BoundSelector& what, const Typing& typing,
                              const Deadline& deadline);
absl::StatusOr<bool> SetText(const BoundSelector& what, std::string_view text,
                             const Deadline& deadline);

// ---- state_actions.cc ----

// Runs the element's default action without the mouse. Clicks if there is no such action.
absl::Status Invoke(const BoundSelector& what, const Deadline& deadline);
absl::Status SetNumber(const BoundSelector& what, double value, const Deadline& deadline);
absl::Status SetChecked(const BoundSelector& what, bool checked, const Deadline& deadline);
absl::Status SetExpanded(const BoundSelector& what, bool expanded, const Deadline& deadline);
absl::Status SelectElement(const BoundSelector& what, const Deadline& deadline);
absl::Status SelectItem(const BoundSelector& holder, std::string_view item,
                        const Deadline& deadline);

// Waits until `reached` accepts the element's state, or the element is gone (the action may have
// closed its dialog). `goal` completes the message "The element did not ...".
absl::Status AwaitResult(Surface& surface, Element& element, std::string_view goal,
                         const std::function<bool(const ElementState&)>& reached,
                         const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_ACTIONS_H_
