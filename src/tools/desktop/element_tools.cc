// ui_click and ui_type.

#include "src/base/secrets.h"
#include "src/driver/actions.h"
#include "src/driver/desktop/window_surface.h"
#include "src/tools/desktop/elements.h"

namespace panecheck::internal::tools {
namespace {

// Reports the element's state after the action. The action may have removed the element.
void ReportAfter(DesktopCall& call, const char* action, const WindowRef& window,
                 const BoundSelector& element, const Deadline& deadline) {
  call.result["action"] = action;
  const absl::StatusOr<Found> found = Search(element, Scope::kSkipLargeLists, deadline);
  if (found.ok() && found->elements.size() == 1 &&
      FillForDescribing(window, found->elements, deadline).ok() && !found->one().gone) {
    call.result["items"].push_back(DescribeElement(call, window, found->one()));
  } else {
    call.hint = "It was done, and the element is no longer shown.";
  }
  call.NoteTarget(window);
}

absl::Status ClickIt(DesktopCall& call) {
  if (!HasSelector(call))
    return Invalid("Say what to click: name, controlType or another part of a selector.");
  PC_ASSIGN_OR_RETURN(const WindowMatches matches,
                      AwaitMatches(call, Purpose::kClick, call.Wait()));
  const BoundSelector element = LocatorFor(matches.window, *matches.elements[0]);
  const Deadline deadline = call.Wait();
  PC_RETURN_IF_ERROR(ClickElement(element, {}, {}, deadline));
  call.desktop().AwaitPainting(deadline).IgnoreError();
  ReportAfter(call, "click", matches.window, element, deadline);
  return absl::OkStatus();
}

absl::Status TypeIntoIt(DesktopCall& call) {
  if (call.Text("text").empty() && !call.Flag("clearFirst")) return Invalid("`text` is empty.");
  PC_RETURN_IF_ERROR(CheckTypable(call.Text("text")));
  PC_ASSIGN_OR_RETURN(const WindowMatches matches, AwaitMatches(call, Purpose::kType, call.Wait()));
  const BoundSelector element = LocatorFor(matches.window, *matches.elements[0]);
  // Not every toolkit marks a password field as one.
  const Element& field = *matches.elements[0];
  if (field.password || NamesASecretMember(field.state.name))
    element.surface->secrets().Add(call.Text("text"));
  if (HasOpenMenu(matches.window, call.Wait())) {
    call.hint = "Choose one of its items, or press escape.";
    return Error(ErrorCode::kElementNotReady, "A menu is open, and would take the keys.");
  }
  PC_RETURN_IF_ERROR(TypeInto(element, {"", call.Flag("clearFirst")}, call.Wait()).status());
  PC_RETURN_IF_ERROR(TypeInParts(call, call.Text("text")));
  ReportAfter(call, "type", matches.window, element, call.Wait());
  return absl::OkStatus();
}

}  // namespace

DesktopTool ClickTool() {
  return {"ui_click",
          "Click a button, menu item, tab, check box or other element by its name. Prefer this to "
          "mouse_control. For a menu, click it and then its item.",
          SelectorParameters(false, {TimeoutParameter("")}),
          {{"",
            ClickIt,
            {"windowHandle"},
            {},
            "the element in `items` if it is still shown, and `targetWindow`"}}};
}

DesktopTool TypeTool() {
  return {"ui_type",
          "Type text into a field or an editor. Without a selector: the focused or first one.",
          SelectorParameters(false, {{"text", MaybeEmptyTextSchema()},
                                     {"clearFirst", FlagSchema("Replace its text")},
                                     TimeoutParameter("")}),
          {{"",
            TypeIntoIt,
            {"windowHandle", "text"},
            {},
            "the element in `items`, and `targetWindow`"}}};
}

}  // namespace panecheck::internal::tools
