#include "src/tools/desktop/elements.h"

#include <set>

#include "src/base/rects.h"
#include "src/driver/desktop/window_surface.h"
#include "src/driver/names.h"
#include "src/driver/roles.h"
#include "src/driver/scrolling.h"
#include "src/driver/tree_text.h"

namespace panecheck::internal::tools {
namespace {

constexpr std::array kCriteria = {"name",         "nameContains", "namePattern", "controlType",
                                  "automationId", "className",    "elementId"};

bool Acts(Purpose purpose) { return purpose == Purpose::kClick || purpose == Purpose::kType; }

absl::StatusOr<SelectorStep> SelectorOf(const DesktopCall& call, Purpose purpose) {
  const auto text = [&](const char* name) {
    return call.Has(name) ? std::optional(call.Text(name)) : std::nullopt;
  };
  const std::optional<Role> role = RoleNamed(call.Text("controlType"));
  if (!role && call.Has("controlType")) {
    return Invalid(Cat("The controlType ", Quote(call.Text("controlType"), 40), " is not one of ",
                       Join(RoleNames(), ", "), "."));
  }
  PC_RETURN_IF_ERROR(Pattern(call.Text("namePattern"), false).status());
  SelectorStep step = FindLeniently(
      {role, text("name"), text("nameContains"), text("namePattern"), text("automationId")},
      call.Text("className"));
  if (!role && purpose == Purpose::kType)
    step.roles = {Role::kEdit, Role::kSpinner, Role::kComboBox};
  return step;
}

std::string SelectorText(const DesktopCall& call) {
  std::vector<std::string> parts;
  for (const char* name : kCriteria) {
    if (call.Has(name)) parts.push_back(Cat(name, " ", Quote(call.Text(name), 80)));
  }
  return parts.empty() ? "" : " with " + Join(parts, " and ");
}

absl::Status ExplainMiss(DesktopCall& call, const WindowRef& window, const SelectorStep& step,
                         Purpose purpose, const Deadline& deadline) {
  const std::string what =
      Cat(purpose == Purpose::kType && !call.Has("controlType") ? "text field" : "element",
          SelectorText(call));
  const std::string place = Cat(" in the ", window.Name(), " (", deadline.Waited(), ").");
  PC_ASSIGN_OR_RETURN(const Found all,
                      Search(RootOf(window).Then(step), Scope::kOrHidden, deadline));
  if (step.by_name() && !all.elements.empty() && !all.elements[0]->state.visible) {
    const Elements above = SelfAndAncestors(*all.elements[0]);
    const auto holder = std::find_if(above.begin() + 1, above.end(), [](const Element* one) {
      return one->state.visible && !one->state.name.empty();
    });
    if (holder != above.end() && (*holder)->parent != nullptr)
      call.hint = Cat("Click the ", NameOf((*holder)->state), " first.");
    return Error(ErrorCode::kElementNotReady, Cat("The ", what, " is hidden", place));
  }
  std::vector<std::string> names;
  for (const Element* element : Descendants(*all.tree.root)) {
    if (element->state.visible && !element->state.name.empty() && step.Takes(element->state.role))
      names.push_back(element->state.name);
  }
  return Error(ErrorCode::kElementNotFound,
               Cat("There is no ", what, place,
                   call.Has("name") ? DidYouMean(call.Text("name"), names) : ""));
}

absl::Status Pick(const DesktopCall& call, Purpose purpose, WindowMatches& matches) {
  Elements& elements = matches.elements;
  if (!call.Has("foundIndex")) {
    std::stable_partition(elements.begin(), elements.end(), [&](const Element* element) {
      const ElementState& state = element->state;
      return purpose == Purpose::kType && !HasSelector(call)
                 ? state.focused
                 : purpose == Purpose::kList || state.role != Role::kText;
    });
    return absl::OkStatus();
  }
  const auto index = static_cast<size_t>(call.Number("foundIndex"));
  if (index > elements.size()) {
    return Error(
        ErrorCode::kElementNotFound,
        Cat("foundIndex is ", index, ", and the ", matches.window.Name(), " has ",
            Plural(static_cast<int64_t>(elements.size()), "element"), SelectorText(call), "."));
  }
  elements = {elements[index - 1]};
  return absl::OkStatus();
}

}  // namespace

std::vector<Parameter> SelectorParameters(bool described, std::vector<Parameter> more) {
  std::vector<Parameter> parameters = {
      {"windowHandle", TextSchema("Its dialogs are searched too")},
      {"elementId", TextSchema("An id from an earlier result")},
      {"name", TextSchema("Whole name or tooltip, any case")},
      {"nameContains", TextSchema()},
      {"namePattern", TextSchema("Regex")},
      {"controlType",
       TextSchema(
           "Button, Edit, Text, CheckBox, RadioButton, ComboBox, ListItem, TreeItem, DataItem, "
           "MenuItem, TabItem, ...")},
      {"automationId", TextSchema()},
      {"className", TextSchema()},
      {"foundIndex", IntegerSchema("The Nth match, from 1", 1)}};
  for (Parameter& parameter : parameters) {
    if (!described) parameter.schema.erase("description");
  }
  std::move(more.begin(), more.end(), std::back_inserter(parameters));
  return parameters;
}

bool HasSelector(const DesktopCall& call) {
  return std::any_of(kCriteria.begin(), kCriteria.end(),
                     [&](const char* name) { return call.Has(name); });
}

absl::StatusOr<WindowMatches> FindById(DesktopCall& call, const std::string& id,
                                       const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const DesktopContext::KnownElement known, call.context().ElementWith(id));
  const absl::Status gone = Error(
      ErrorCode::kElementNotFound,
      Cat("The element ", id, ", ", known.role, " ", Quote(known.name), ", is no longer shown."));
  PC_ASSIGN_OR_RETURN(const WindowState state, StateOf(known.window));
  if (state.closed) return gone;
  PC_ASSIGN_OR_RETURN(Found found, Search({RootOf(known.window).surface, known.selector},
                                          Scope::kSkipLargeLists, deadline));
  if (found.elements.size() != 1) return gone;
  return WindowMatches{std::move(found), known.window};
}

absl::StatusOr<WindowMatches> AwaitMatches(DesktopCall& call, Purpose purpose,
                                           const Deadline& deadline, const Refine& refine) {
  PC_ASSIGN_OR_RETURN(const WindowRef window, call.Window());
  PC_ASSIGN_OR_RETURN(const SelectorStep step, SelectorOf(call, purpose));
  if (Acts(purpose) && StateOf(window).value_or(WindowState()).minimized)
    PC_RETURN_IF_ERROR(Activate(window, deadline));
  PC_RETURN_IF_ERROR(ShownStateOf(window).status());
  if (call.Has("elementId"))
    PC_RETURN_IF_ERROR(call.context().ElementWith(call.Text("elementId")).status());
  WindowMatches matches;
  PC_RETURN_IF_ERROR(call.Until(deadline, [&](bool last) -> absl::Status {
    PC_RETURN_IF_ERROR(LiveStateOf(window).status());
    PC_ASSIGN_OR_RETURN(
        const std::vector<WindowRef> windows, WithDialogs(window, [&](const WindowState& dialog) {
          return (Acts(purpose) && dialog.modal) || (purpose == Purpose::kType && dialog.focused);
        }));
    if (call.Has("elementId")) {
      PC_ASSIGN_OR_RETURN(matches, FindById(call, call.Text("elementId"), deadline));
      const auto is_its = [&](const WindowRef& one) { return one.handle == matches.window.handle; };
      if (std::any_of(windows.begin(), windows.end(), is_its)) return absl::OkStatus();
      return Invalid(Cat("The element ", call.Text("elementId"), " is in the ",
                         matches.window.Name(), ", and not in that of windowHandle."));
    }
    PC_ASSIGN_OR_RETURN(matches, SearchWindows(windows, step, deadline, refine));
    if (!matches.elements.empty()) return Pick(call, purpose, matches);
    return last ? ExplainMiss(call, windows[0], step, purpose, deadline)
                : Error(ErrorCode::kElementNotFound, "");
  }));
  return matches;
}

BoundSelector LocatorFor(const WindowRef& window, Element& element) {
  SelectorStep step = {SelectorStep::kFind, {element.state.role}};
  if (InfoOf(element.state.role).kind != RoleKind::kItem || element.state.name.empty()) {
    step.key = element.key();
    return RootOf(window).Then(step);
  }
  // Find an item by name, because its key may refer to another row after scrolling.
  step.query.name = element.state.name;
  const Elements namesakes =
      DescendantsWhere(*SelfAndAncestors(element).back(), [&](const Element& other) {
        return other.state.role == element.state.role && other.state.name == element.state.name;
      });
  const auto index = std::find(namesakes.begin(), namesakes.end(), &element) - namesakes.begin();
  return RootOf(window).Then(step).Then({SelectorStep::kNth, {}, static_cast<int>(index)});
}

const std::string& ShownName(const ElementState& state) {
  return state.name.empty() ? state.description : state.name;
}

absl::Status FillForDescribing(const WindowRef& window, const Elements& elements,
                               const Deadline& deadline) {
  std::set<Element*> clips;
  for (Element* element : elements) {
    for (Element* above : SelfAndAncestors(*element)) {
      if (above->clips || above->parent == nullptr) clips.insert(above);
    }
  }
  const std::shared_ptr<Surface> surface = RootOf(window).surface;
  PC_RETURN_IF_ERROR(surface->ReadDetails({clips.begin(), clips.end()}, kBounds, deadline));
  return surface->ReadDetails(elements, kAllDetails, deadline);
}

Json DescribeElement(const DesktopCall& call, const WindowRef& window, Element& element) {
  constexpr size_t kLongestText = 100;
  const ElementState& state = element.state;
  Json item = {{"id", call.context().IdOf({window, LocatorFor(window, element).selector, state.role,
                                           ShownName(state)})},
               {"type", Cat(state.role)},
               {"enabled", state.enabled}};
  if (!ShownName(state).empty()) item["name"] = Truncated(ShownName(state), kLongestText);
  if (!state.id.empty()) item["automationId"] = state.id;
  if (InfoOf(state.role).kind == RoleKind::kField && !state.text.empty())
    item["text"] = Truncated(state.text, kLongestText);
  if (state.checked || state.role == Role::kCheckBox || state.role == Role::kRadioButton)
    item["checked"] = state.checked;
  if (state.selected) item["selected"] = true;
  if (const Rect part = ClippedBounds(element); !part.empty() && !element.out_of_view)
    item["click"] = {part.center().x, part.center().y};
  return item;
}

bool HasOpenMenu(const WindowRef& window, const Deadline& deadline) {
  const std::shared_ptr<Surface> surface = RootOf(window).surface;
  if (surface->view().PopupArea().value_or(Rect()).empty()) return false;
  // The popup may be a tooltip.
  const absl::StatusOr<Tree> tree = surface->ReadTree({}, deadline);
  return tree.ok() && !DescendantsWhere(*tree->root, [](const Element& one) {
                         return one.state.role == Role::kMenuItem &&
                                one.parent->state.role != Role::kMenuBar;
                       }).empty();
}

void NoteDialog(DesktopCall& call, const WindowRef& window) {
  const absl::StatusOr<std::vector<WindowState>> dialogs = DialogsOf(window);
  if (!dialogs.ok() || dialogs->empty() || !dialogs->back().visible) return;
  call.result["dialog"] = call.Describe(dialogs->back());
  call.hint =
      Cat(dialogs->back().modal ? "A dialog blocks the window." : "The window has a dialog.",
          " For what is in that, use its handle.");
}

Elements ChildrenOf(const Element& element) {
  Elements children;
  for (Element* child : element.children) {
    const Elements shown = child->repeats_name ? Elements()
                           : IsLayout(*child)  ? ChildrenOf(*child)
                                               : Elements{child};
    children.insert(children.end(), shown.begin(), shown.end());
  }
  return children;
}

}  // namespace panecheck::internal::tools
