#include "src/backends/chromium/page_elements.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "src/backends/chromium/capture.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

struct PageElement : Element {
  std::string key() const override { return Cat(document, "/", id); }

  int64_t document = 0;
  int64_t id = 0;
  // For the root, the CSS selectors that were matched while the page was read. For any other
  // element, those of them that it matches.
  std::vector<std::string> css;
};

bool HasCss(const Element& element, const std::string& css) {
  const auto* own = dynamic_cast<const PageElement*>(&element);
  return own != nullptr && std::count(own->css.begin(), own->css.end(), css) != 0;
}

Elements MatchesAsRead(const Tree& tree, const Elements& scope, const std::string& css) {
  const std::unordered_set<const Element*> scopes(scope.begin(), scope.end());
  Elements elements;
  for (const auto& element : tree.storage) {
    if (!HasCss(*element, css)) continue;
    const Element* above = element->parent;
    while (above != nullptr && scopes.count(above) == 0) above = above->parent;
    if (above != nullptr) elements.push_back(element.get());
  }
  return elements;
}

// Any other role is a Pane.
constexpr std::array<std::pair<Role, const char*>, 30> kAriaRoles = {{
    {Role::kButton, "button"},
    {Role::kCheckBox, "checkbox switch"},
    {Role::kComboBox, "combobox"},
    {Role::kDataGrid, "table grid treegrid"},
    {Role::kDataItem, "cell gridcell rowheader"},
    {Role::kDocument, "document"},
    {Role::kEdit, "textbox searchbox"},
    {Role::kGroup, "group radiogroup row figure"},
    {Role::kHeaderItem, "columnheader"},
    {Role::kHyperlink, "link"},
    {Role::kImage, "img image"},
    {Role::kList, "list listbox"},
    {Role::kListItem, "listitem option"},
    {Role::kMenu, "menu"},
    {Role::kMenuBar, "menubar"},
    {Role::kMenuItem, "menuitem menuitemcheckbox menuitemradio"},
    {Role::kProgressBar, "progressbar meter"},
    {Role::kRadioButton, "radio"},
    {Role::kScrollBar, "scrollbar"},
    {Role::kSeparator, "separator"},
    {Role::kSlider, "slider"},
    {Role::kSpinner, "spinbutton"},
    {Role::kStatusBar, "status alert"},
    {Role::kTab, "tablist"},
    {Role::kTabItem, "tab"},
    {Role::kText, "text heading"},
    {Role::kToolBar, "toolbar"},
    {Role::kToolTip, "tooltip"},
    {Role::kTree, "tree"},
    {Role::kTreeItem, "treeitem"},
}};

Role RoleFor(const std::string& aria) {
  static const auto* const kByName = [] {
    auto* roles = new std::unordered_map<std::string, Role>{{"dialog", Role::kWindow},
                                                            {"alertdialog", Role::kWindow}};
    for (const auto& [role, names] : kAriaRoles) {
      for (const std::string& name : Split(names, ' ')) (*roles)[name] = role;
    }
    return roles;
  }();
  const auto found = kByName->find(aria);
  return found == kByName->end() ? Role::kPane : found->second;
}

void SetFlags(Element& element, const Json& flags) {
  ElementState& state = element.state;
  int64_t bits = IntegerOf(flags).value_or(0);
  // The order must match FLAGS in elements.js.
  for (bool* flag : {&state.visible, &state.enabled, &state.focused, &state.checked, &state.mixed,
                     &state.selected, &state.expanded, &element.password, &element.read_only,
                     &element.clips, &element.list_elsewhere, &element.push_button}) {
    *flag = (bits & 1) != 0;
    bits >>= 1;
  }
}

// Returns 0, which is never a node id, for an element of an earlier document.
int64_t IdOf(Tab& tab, const Element& element) {
  const auto* own = dynamic_cast<const PageElement*>(&element);
  return own != nullptr && own->document == tab.log().document().serial ? own->id : 0;
}

Json IdsOf(Tab& tab, const Elements& elements) {
  Json ids = Json::array();
  for (const Element* element : elements) ids.push_back(IdOf(tab, *element));
  return ids;
}

double NumberAt(const Json& list, size_t index) {
  return index < list.size() && list[index].is_number() ? list[index].get<double>() : 0;
}

Rect BoundsFrom(const Json& edges, double scale, Point viewport) {
  if (!edges.is_array()) return {};
  const auto edge = [&](size_t index) {
    constexpr double kFarthest = 1e9;
    return static_cast<int>(
        std::lround(std::clamp(NumberAt(edges, index) * scale, -kFarthest, kFarthest)));
  };
  return {viewport.x + edge(0), viewport.y + edge(1), edge(2) - edge(0), edge(3) - edge(1)};
}

void SetContent(ElementState& state, const Json& filled) {
  state.text = At(filled, "text").is_null() ? state.name : StringOf(filled["text"]);
  const Json& numbers = At(filled, "numbers");
  if (!numbers.is_array()) return;
  state.value = NumberAt(numbers, 0);
  state.minimum = NumberAt(numbers, 1);
  state.maximum = NumberAt(numbers, 2);
}

absl::StatusOr<Json> MatchesOf(Tab& tab, const Json& scopes, const std::string& css,
                               const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(Json matches,
                      tab.AskElements("select", Json::array({scopes, css}), deadline));
  if (matches.is_array()) return matches;
  return Invalid(Cat(Quote(css), " is not a CSS selector."));
}

}  // namespace

absl::StatusOr<Tree> ReadPage(Tab& tab, const ReadOptions& options, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(
      const Json rows,
      tab.AskElements("read", {options.hidden, kDeepestElement, options.css}, deadline));
  if (ItemsOf(rows).empty()) {
    return Error(ErrorCode::kElementNotReady,
                 Cat("The ", tab.Describe(), " is still loading (", deadline.Waited(), ")."));
  }
  Tree tree;
  for (const Json& row : rows) {
    auto element = std::make_unique<PageElement>();
    element->document = tab.log().document().serial;
    element->id = IntegerOf(row[1]).value_or(0);
    element->state.role = RoleFor(StringOf(row[2]));
    element->is_row = row[2] == "row";
    element->state.name = StringOf(row[3]);
    SetFlags(*element, row[4]);
    element->clippers_escaped = static_cast<int>(NumberAt(row, 5));
    for (const Json& css : row[6]) element->css.push_back(StringOf(css));
    if (!tree.storage.empty()) {
      element->parent = tree.storage[static_cast<size_t>(NumberAt(row, 0))].get();
      element->parent->children.push_back(element.get());
    }
    tree.storage.push_back(std::move(element));
  }
  tree.root = tree.storage[0].get();
  NameFromContent(tree);
  return tree;
}

absl::Status FillFromPage(Tab& tab, const Elements& elements, unsigned details,
                          const Deadline& deadline) {
  if (elements.empty()) return absl::OkStatus();
  Point viewport;
  absl::StatusOr<Json> all =
      tab.AskElements("fill", Json::array({IdsOf(tab, elements), details}), deadline);
  if ((details & kBounds) != 0 && all.ok()) {
    const absl::StatusOr<PageLayout> layout = MeasurePage(tab, deadline);
    if (layout.ok()) viewport = layout->viewport.position();
    if (!layout.ok()) all = layout.status();
  }
  // The document was replaced, so all the elements are gone.
  if (CodeOf(all.status()) == ErrorCode::kElementNotReady) all = Json::array();
  PC_RETURN_IF_ERROR(all.status());
  for (size_t i = 0; i < elements.size(); ++i) {
    Element& element = *elements[i];
    if (element.from_pixels) continue;
    const Json& filled = (*all)[i];
    element.gone = filled.is_null();
    if (element.gone) continue;
    ElementState& state = element.state;
    SetFlags(element, filled["flags"]);
    if ((details & kBounds) != 0)
      state.bounds = BoundsFrom(At(filled, "edges"), tab.options().scale, viewport);
    if ((details & kContent) != 0) SetContent(state, filled);
    if ((details & kIdentity) == 0) continue;
    state.id = StringOf(At(filled, "id"));
    state.label = StringOf(At(filled, "label"));
    state.description = StringOf(At(filled, "description"));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> AskPage(Tab& tab, Element& element, const Request& request,
                             const Deadline& deadline) {
  constexpr std::array kNames = {"focus", "invoke", "expand", "scroll", "set", "set"};
  if (element.from_pixels || request.kind == Request::kRealizeItem) return false;
  const Json value = request.kind == Request::kSetValue ? Json(request.value) : Json(request.text);
  tab.log().NoteInput();
  PC_ASSIGN_OR_RETURN(
      const Json able,
      tab.AskElements("ask", {IdOf(tab, element), kNames.at(request.kind), value}, deadline));
  if (able.is_boolean()) return able == true;
  return Error(ErrorCode::kElementNotFound,
               Cat("The element went away (", deadline.Waited(), ")."));
}

absl::StatusOr<Elements> SelectOnPage(Tab& tab, const Tree& tree, const Elements& scope,
                                      const std::string& css, const Deadline& deadline) {
  if (HasCss(*tree.root, css)) return MatchesAsRead(tree, scope, css);
  PC_ASSIGN_OR_RETURN(const Json matches, MatchesOf(tab, IdsOf(tab, scope), css, deadline));
  std::unordered_map<int64_t, bool> shown;
  for (const Json& match : matches) shown[IntegerOf(match[0]).value_or(0)] = match[1] == true;
  Elements elements;
  for (const auto& element : tree.storage) {
    if (shown.erase(IdOf(tab, *element)) != 0) elements.push_back(element.get());
  }
  // Without this check, an element replaced since the tree was read would count as absent.
  if (IdOf(tab, *tree.root) == 0 ||
      std::any_of(shown.begin(), shown.end(), [](auto& it) { return it.second; })) {
    return Error(
        ErrorCode::kElementNotReady,
        Cat("What ", Quote(css), " finds keeps being replaced (", deadline.Waited(), ")."));
  }
  return elements;
}

absl::StatusOr<std::vector<std::vector<PaintedPart>>> PaintedPartsOnPage(Tab& tab,
                                                                         const Elements& elements,
                                                                         const Deadline& deadline) {
  std::vector<std::vector<PaintedPart>> all;
  if (elements.empty()) return all;
  PC_ASSIGN_OR_RETURN(
      const Json reply,
      tab.AskElements("paintedParts", Json::array({IdsOf(tab, elements)}), deadline));
  PC_ASSIGN_OR_RETURN(const PageLayout layout, MeasurePage(tab, deadline));
  const auto rect = [&](const Json& edges) {
    return BoundsFrom(edges, tab.options().scale, layout.viewport.position());
  };
  all.resize(elements.size());
  for (size_t i = 0; i < std::min(all.size(), ItemsOf(reply).size()); ++i) {
    for (const Json& part : ItemsOf(reply[i])) {
      PaintedPart& added = all[i].emplace_back(PaintedPart{rect(At(part, "box"))});
      for (const Json& cover : ItemsOf(At(part, "covers"))) added.covers.push_back(rect(cover));
      for (const Json& other : ItemsOf(At(part, "beneath"))) added.beneath.push_back(rect(other));
      for (const Json& tint : ItemsOf(At(part, "tints")))
        added.tints.push_back({rect(At(tint, "box")), DumpLine(At(tint, "paint"))});
    }
  }
  return all;
}

absl::StatusOr<bool> WouldHitOnPage(Tab& tab, Element& element, double x, double y,
                                    const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Json hit,
                      tab.AskElements("wouldHit", {IdOf(tab, element), x, y}, deadline));
  return hit == true;
}

absl::Status AwaitCss(Tab& tab, const std::string& css, const Deadline& deadline) {
  return Retry(tab, deadline, [&](bool) {
    const absl::StatusOr<Json> matches = MatchesOf(tab, nullptr, css, deadline);
    if (!matches.ok() && !IsTransient(matches.status())) return matches.status();
    const Json found = matches.value_or(Json::array());
    if (std::any_of(found.begin(), found.end(), [](auto& match) { return match[1] == true; }))
      return absl::OkStatus();
    return Error(ErrorCode::kElementNotFound,
                 Cat(Quote(css), found.empty() ? " finds nothing" : " finds only what is hidden",
                     " in the ", tab.Describe(), " (", deadline.Waited(), ")."));
  });
}

}  // namespace panecheck::internal
