#include "src/tools/elements.h"

#include <set>

#include "src/base/rects.h"
#include "src/desktop/window_surface.h"
#include "src/ui/names.h"
#include "src/ui/roles.h"
#include "src/ui/scrolling.h"
#include "src/ui/tree_text.h"

namespace panecheck::internal::tools {
namespace {

constexpr std::array kCriteria = {"name",         "nameContains", "namePattern", "controlType",
                                  "automationId", "className",    "elementId"};
constexpr size_t kMostIdentified = 2000;

bool Acts(Purpose purpose) { return purpose == Purpose::kClick || purpose == Purpose::kType; }

absl::StatusOr<std::vector<Role>> RolesFor(const std::string& type, Purpose purpose) {
  if (type.empty())
    return purpose == Purpose::kType ? std::vector{Role::kEdit, Role::kSpinner, Role::kComboBox}
                                     : std::vector<Role>();
  std::vector<std::string> names;
  for (int number = 0; number <= static_cast<int>(Role::kWindow); ++number) {
    const auto role = static_cast<Role>(number);
    names.emplace_back(InfoOf(role).name);
    if (AsciiLower(names.back()) != ReplaceAll(AsciiLower(type), " ", "")) continue;
    // On Windows an editor's text is a Document, and a list with one column is a List.
    if (role == Role::kDocument) return std::vector{role, Role::kEdit};
    if (role == Role::kListItem) return std::vector{role, Role::kDataItem};
    return std::vector{role};
  }
  return Invalid(
      Cat("The controlType ", Quote(type, 40), " is not one of ", Join(names, ", "), "."));
}

class Criteria {
 public:
  static absl::StatusOr<Criteria> Of(const Call& call, Purpose purpose) {
    Criteria criteria(call);
    PC_ASSIGN_OR_RETURN(criteria.roles_, RolesFor(call.Text("controlType"), purpose));
    PC_ASSIGN_OR_RETURN(criteria.pattern_, Pattern(call.Text("namePattern"), false));
    return criteria;
  }

  bool by_name() const {
    return call_.Has("name") || call_.Has("nameContains") || call_.Has("namePattern");
  }
  bool Takes(Role role) const {
    return roles_.empty() || std::count(roles_.begin(), roles_.end(), role) != 0;
  }

  NameMatch Match(const std::string& name, bool mnemonic) const {
    const std::string folded = FoldCase(PlainName(name));
    if (!pattern_(name) || (folded.find(part_) == std::string::npos &&
                            WithoutMnemonic(folded).find(part_) == std::string::npos)) {
      return NameMatch::kNone;
    }
    return call_.Has("name") ? CompareNames(folded, name_, mnemonic) : NameMatch::kExact;
  }

  absl::StatusOr<Elements> Apply(Surface& surface, const Tree& tree,
                                 const Deadline& deadline) const {
    const Elements pool = DescendantsWhere(*tree.root, [&](const Element& element) {
      return Takes(element.state.role) && (!roles_.empty() || !IsLayout(element) ||
                                           call_.Has("automationId") || call_.Has("className"));
    });
    Elements found = Best(pool, &ElementState::name);
    if (found.empty() && pool.size() <= kMostIdentified) {
      PC_RETURN_IF_ERROR(surface.Fill(pool, kIdentity, deadline));
      found = Best(pool, &ElementState::description);
    }
    if (!call_.Has("automationId") && !call_.Has("className")) return found;
    PC_RETURN_IF_ERROR(surface.Fill(found, kIdentity | kClassName, deadline));
    found.erase(std::remove_if(found.begin(), found.end(),
                               [&](const Element* element) { return !HasIdentity(*element); }),
                found.end());
    return found;
  }

 private:
  explicit Criteria(const Call& call)
      : call_(call),
        name_(FoldCase(call.Text("name"))),
        part_(FoldCase(PlainName(call.Text("nameContains")))) {}

  // A plain "Save" is preferred to "Save...".
  Elements Best(const Elements& pool, std::string ElementState::*field) const {
    std::array<Elements, 3> ranked;
    for (Element* element : pool) {
      const Role role = element->state.role;
      std::string name = element->state.*field;
      // A tooltip often ends in its shortcut: "Pencil (Alt+P)".
      if (field == &ElementState::description && call_.Has("name") &&
          Match(name, true) == NameMatch::kNone)
        name = name.substr(0, name.rfind(" ("));
      ranked
          .at(static_cast<size_t>(
              Match(name, role == Role::kTabItem || InfoOf(role).kind != RoleKind::kItem)))
          .push_back(element);
    }
    return ranked[2].empty() ? ranked[1] : ranked[2];
  }

  bool HasIdentity(const Element& element) const {
    if (call_.Has("automationId") && element.state.id != call_.Text("automationId")) return false;
    const std::string wanted = AsciiLower(call_.Text("className"));
    return wanted.empty() ||
           Cat(" ", AsciiLower(element.class_name), " ").find(Cat(" ", wanted, " ")) !=
               std::string::npos;
  }

  const Call& call_;
  std::string name_;
  std::string part_;
  std::vector<Role> roles_;
  std::function<bool(const std::string&)> pattern_;
};

std::string SelectorText(const Call& call) {
  std::vector<std::string> parts;
  for (const char* name : kCriteria) {
    if (call.Has(name)) parts.push_back(Cat(name, " ", Quote(call.Text(name), 80)));
  }
  return parts.empty() ? "" : " with " + Join(parts, " and ");
}

absl::StatusOr<Matches> Look(const WindowRef& window, const Criteria& criteria, bool hidden,
                             const Deadline& deadline) {
  ReadOptions options;
  options.hidden = hidden;
  options.whole = criteria.Takes(Role::kDataItem) || criteria.Takes(Role::kListItem) ||
                  criteria.Takes(Role::kTreeItem) || criteria.by_name();
  if (criteria.by_name())
    options.wanted_name = [&](const std::string& name) {
      return name.empty() || criteria.Match(name, true) != NameMatch::kNone;
    };
  const std::shared_ptr<Surface> surface = RootOf(window).surface;
  Matches matches = {window, {}, {}};
  PC_ASSIGN_OR_RETURN(matches.tree, surface->Read(options, deadline));
  PC_ASSIGN_OR_RETURN(matches.elements, criteria.Apply(*surface, matches.tree, deadline));
  return matches;
}

absl::StatusOr<std::vector<WindowRef>> WindowsToSearch(const WindowRef& window, Purpose purpose) {
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> dialogs, DialogsOf(window));
  std::vector<WindowRef> windows = {window};
  for (const WindowState& dialog : dialogs) {
    if (dialog.visible)
      windows.insert(
          (Acts(purpose) && dialog.modal) || (purpose == Purpose::kType && dialog.focused)
              ? windows.begin()
              : windows.end(),
          RefTo(window.session, dialog));
  }
  return windows;
}

absl::Status ExplainMiss(Call& call, const WindowRef& window, const Criteria& criteria,
                         Purpose purpose, const Deadline& deadline) {
  const std::string what =
      Cat(purpose == Purpose::kType && !call.Has("controlType") ? "text field" : "element",
          SelectorText(call));
  const std::string place = Cat(" in the ", window.Name(), " (", deadline.Waited(), ").");
  PC_ASSIGN_OR_RETURN(const Matches all, Look(window, criteria, true, deadline));
  if (criteria.by_name() && !all.elements.empty() && !all.elements[0]->state.visible) {
    const Elements above = Lineage(*all.elements[0]);
    const auto holder = std::find_if(above.begin() + 1, above.end(), [](const Element* one) {
      return one->state.visible && !one->state.name.empty();
    });
    if (holder != above.end() && (*holder)->parent != nullptr)
      call.hint = Cat("Click the ", NameOf((*holder)->state), " first.");
    return Error(ErrorCode::kElementNotReady, Cat("The ", what, " is hidden", place));
  }
  std::vector<std::string> names;
  for (const Element* element : Descendants(*all.tree.root)) {
    if (element->state.visible && !element->state.name.empty() &&
        criteria.Takes(element->state.role))
      names.push_back(element->state.name);
  }
  return Error(ErrorCode::kElementNotFound,
               Cat("There is no ", what, place,
                   call.Has("name") ? DidYouMean(call.Text("name"), names) : ""));
}

absl::Status Pick(const Call& call, Purpose purpose, Matches& matches) {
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
      {"windowHandle", Parameter::kString, "Its dialogs are searched too"},
      {"elementId", Parameter::kString, "An id from an earlier result"},
      {"name", Parameter::kString, "Whole name or tooltip, any case"},
      {"nameContains", Parameter::kString},
      {"namePattern", Parameter::kString, "Regex"},
      {"controlType", Parameter::kString,
       "Button, Edit, Text, CheckBox, RadioButton, ComboBox, ListItem, TreeItem, DataItem, "
       "MenuItem, TabItem, ..."},
      {"automationId", Parameter::kString},
      {"className", Parameter::kString},
      {"foundIndex", Parameter::kInteger, "The Nth match, from 1", {}, 1}};
  for (Parameter& parameter : parameters) {
    if (!described) parameter.description.clear();
  }
  std::move(more.begin(), more.end(), std::back_inserter(parameters));
  return parameters;
}

bool HasSelector(const Call& call) {
  return std::any_of(kCriteria.begin(), kCriteria.end(),
                     [&](const char* name) { return call.Has(name); });
}

absl::StatusOr<Matches> FindById(Call& call, const std::string& id, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Workplace::KnownElement known, call.workplace().ElementWith(id));
  const absl::Status gone = Error(
      ErrorCode::kElementNotFound,
      Cat("The element ", id, ", ", known.role, " ", Quote(known.name), ", is no longer shown."));
  PC_ASSIGN_OR_RETURN(const WindowState state, StateOf(known.window));
  if (state.closed) return gone;
  PC_ASSIGN_OR_RETURN(
      Found found, Search({RootOf(known.window).surface, known.selector}, Scope::kQuick, deadline));
  if (found.elements.size() != 1) return gone;
  return Matches{known.window, std::move(found.tree), std::move(found.elements)};
}

absl::StatusOr<Matches> AwaitMatches(Call& call, Purpose purpose, const Deadline& deadline,
                                     const Refine& refine) {
  PC_ASSIGN_OR_RETURN(const WindowRef window, call.Window());
  PC_ASSIGN_OR_RETURN(const Criteria criteria, Criteria::Of(call, purpose));
  if (Acts(purpose) && StateOf(window).value_or(WindowState()).minimized)
    PC_RETURN_IF_ERROR(Activate(window, deadline));
  PC_RETURN_IF_ERROR(ShownStateOf(window).status());
  if (call.Has("elementId"))
    PC_RETURN_IF_ERROR(call.workplace().ElementWith(call.Text("elementId")).status());
  Matches matches;
  PC_RETURN_IF_ERROR(call.Until(deadline, [&](bool last) -> absl::Status {
    PC_RETURN_IF_ERROR(LiveStateOf(window).status());
    PC_ASSIGN_OR_RETURN(const std::vector<WindowRef> windows, WindowsToSearch(window, purpose));
    if (call.Has("elementId")) {
      PC_ASSIGN_OR_RETURN(matches, FindById(call, call.Text("elementId"), deadline));
      const auto is_its = [&](const WindowRef& one) { return one.handle == matches.window.handle; };
      if (std::any_of(windows.begin(), windows.end(), is_its)) return absl::OkStatus();
      return Invalid(Cat("The element ", call.Text("elementId"), " is in the ",
                         matches.window.Name(), ", and not in that of windowHandle."));
    }
    for (const WindowRef& one : windows) {
      absl::StatusOr<Matches> found = Look(one, criteria, false, deadline);
      // A dialog may close while it is read.
      if (!found.ok() && one.handle != window.handle) continue;
      PC_ASSIGN_OR_RETURN(matches, std::move(found));
      if (refine != nullptr) PC_RETURN_IF_ERROR(refine(matches));
      if (!matches.elements.empty()) return Pick(call, purpose, matches);
    }
    return last ? ExplainMiss(call, windows[0], criteria, purpose, deadline)
                : Error(ErrorCode::kElementNotFound, "");
  }));
  return matches;
}

Located Pinned(const WindowRef& window, Element& element) {
  SelectorStep step = {SelectorStep::kFind, {element.state.role}};
  if (InfoOf(element.state.role).kind != RoleKind::kItem || element.state.name.empty()) {
    step.key = element.key();
    return RootOf(window).Then(step);
  }
  // An item's key may stand for another row once it has scrolled.
  step.query.name = element.state.name;
  const Elements namesakes = DescendantsWhere(*Lineage(element).back(), [&](const Element& other) {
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
    for (Element* above : Lineage(*element)) {
      if (above->clips || above->parent == nullptr) clips.insert(above);
    }
  }
  const std::shared_ptr<Surface> surface = RootOf(window).surface;
  PC_RETURN_IF_ERROR(surface->Fill({clips.begin(), clips.end()}, kBounds, deadline));
  return surface->Fill(elements, kAllDetails, deadline);
}

Record DescribeElement(const Call& call, const WindowRef& window, Element& element) {
  constexpr size_t kLongestText = 100;
  const auto cut = [](const std::string& text) {
    const std::u32string letters = DecodeUtf8(text).value_or(U"");
    return letters.size() <= kLongestText ? text
                                          : EncodeUtf8(letters.substr(0, kLongestText)) + "...";
  };
  const ElementState& state = element.state;
  Record item = {{"id", call.workplace().IdOf({window, Pinned(window, element).selector, state.role,
                                               ShownName(state)})},
                 {"type", Cat(state.role)},
                 {"enabled", state.enabled}};
  if (!ShownName(state).empty()) item["name"] = cut(ShownName(state));
  if (!state.id.empty()) item["automationId"] = state.id;
  if (InfoOf(state.role).kind == RoleKind::kField && !state.text.empty())
    item["text"] = cut(state.text);
  if (state.checked || state.role == Role::kCheckBox || state.role == Role::kRadioButton)
    item["checked"] = state.checked;
  if (state.selected) item["selected"] = true;
  if (const Rect part = ClippedBounds(element); !part.empty() && !element.out_of_view)
    item["click"] = {part.center().x, part.center().y};
  return item;
}

bool HasOpenMenu(const WindowRef& window, const Deadline& deadline) {
  const std::shared_ptr<Surface> surface = RootOf(window).surface;
  if (surface->PopupArea().value_or(Rect()).empty()) return false;
  // The popup may be a tooltip.
  const absl::StatusOr<Tree> tree = surface->Read({}, deadline);
  return tree.ok() && !DescendantsWhere(*tree->root, [](const Element& one) {
                         return one.state.role == Role::kMenuItem &&
                                one.parent->state.role != Role::kMenuBar;
                       }).empty();
}

void NoteDialog(Call& call, const WindowRef& window) {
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
    const Elements shown = child->echo        ? Elements()
                           : IsLayout(*child) ? ChildrenOf(*child)
                                              : Elements{child};
    children.insert(children.end(), shown.begin(), shown.end());
  }
  return children;
}

}  // namespace panecheck::internal::tools
