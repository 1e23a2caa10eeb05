// Windows that describe themselves through IAccessible.

#include "src/backends/uia/com.h"
// This needs objbase.h first.
#include <oleacc.h>

#include <algorithm>
#include <cstdlib>

#include "src/backends/uia/handles/node.h"
#include "src/driver/desktop/backend.h"
#include "src/driver/names.h"
#include "src/driver/roles.h"

namespace panecheck::internal::win32::handles {
namespace {

constexpr Millis kTimeForATree{20'000};

Role RoleFor(LONG role) {
  static const auto* const kRoles =
      new std::map<LONG, Role>{{ROLE_SYSTEM_BUTTONDROPDOWN, Role::kButton},
                               {ROLE_SYSTEM_BUTTONMENU, Role::kButton},
                               {ROLE_SYSTEM_CELL, Role::kDataItem},
                               {ROLE_SYSTEM_CHECKBUTTON, Role::kCheckBox},
                               {ROLE_SYSTEM_COLUMNHEADER, Role::kHeaderItem},
                               {ROLE_SYSTEM_COMBOBOX, Role::kComboBox},
                               {ROLE_SYSTEM_DOCUMENT, Role::kDocument},
                               {ROLE_SYSTEM_DROPLIST, Role::kComboBox},
                               {ROLE_SYSTEM_GRAPHIC, Role::kImage},
                               {ROLE_SYSTEM_GROUPING, Role::kGroup},
                               {ROLE_SYSTEM_LINK, Role::kHyperlink},
                               {ROLE_SYSTEM_LIST, Role::kList},
                               {ROLE_SYSTEM_LISTITEM, Role::kListItem},
                               {ROLE_SYSTEM_MENUBAR, Role::kMenuBar},
                               {ROLE_SYSTEM_MENUITEM, Role::kMenuItem},
                               {ROLE_SYSTEM_MENUPOPUP, Role::kMenu},
                               {ROLE_SYSTEM_OUTLINE, Role::kTree},
                               {ROLE_SYSTEM_OUTLINEITEM, Role::kTreeItem},
                               {ROLE_SYSTEM_PAGETAB, Role::kTabItem},
                               {ROLE_SYSTEM_PAGETABLIST, Role::kTab},
                               {ROLE_SYSTEM_PROGRESSBAR, Role::kProgressBar},
                               {ROLE_SYSTEM_PUSHBUTTON, Role::kButton},
                               {ROLE_SYSTEM_RADIOBUTTON, Role::kRadioButton},
                               {ROLE_SYSTEM_ROW, Role::kGroup},
                               {ROLE_SYSTEM_ROWHEADER, Role::kHeaderItem},
                               {ROLE_SYSTEM_SCROLLBAR, Role::kScrollBar},
                               {ROLE_SYSTEM_SEPARATOR, Role::kSeparator},
                               {ROLE_SYSTEM_SLIDER, Role::kSlider},
                               {ROLE_SYSTEM_SPINBUTTON, Role::kSpinner},
                               {ROLE_SYSTEM_SPLITBUTTON, Role::kButton},
                               {ROLE_SYSTEM_STATICTEXT, Role::kText},
                               {ROLE_SYSTEM_STATUSBAR, Role::kStatusBar},
                               {ROLE_SYSTEM_TABLE, Role::kDataGrid},
                               {ROLE_SYSTEM_TEXT, Role::kEdit},
                               {ROLE_SYSTEM_TOOLBAR, Role::kToolBar},
                               {ROLE_SYSTEM_TOOLTIP, Role::kToolTip}};
  const auto found = kRoles->find(role);
  return found == kRoles->end() ? Role::kPane : found->second;
}

// An MSAA "simple element" has no object. It is identified by its parent's object and a child ID.
struct Handle {
  Com<IAccessible> object;
  LONG child = CHILDID_SELF;
};

struct Properties {
  LONG role = 0;  // 0 if the element no longer exists.
  LONG flags = 0;
  std::string name;
  std::string description;
  std::string value;
  Rect bounds;
};

struct Description {
  Handle handle;
  Properties facts;
  std::vector<Description> children = {};
};

Properties Describe(const Handle& handle, bool with_value) {
  IAccessible& it = *handle.object;
  const Variant child(handle.child);
  Properties facts;
  Variant role;
  Variant flags;
  if (FAILED(it.get_accRole(child, &role))) return facts;
  facts.role = role.vt == VT_I4 ? role.lVal : ROLE_SYSTEM_PANE;
  if (SUCCEEDED(it.get_accState(child, &flags)) && flags.vt == VT_I4) facts.flags = flags.lVal;
  facts.name = ObtainText([&](BSTR* out) { return it.get_accName(child, out); });
  facts.description = ObtainText([&](BSTR* out) { return it.get_accDescription(child, out); });
  if (with_value && (facts.flags & STATE_SYSTEM_PROTECTED) == 0)
    facts.value = ObtainText([&](BSTR* out) { return it.get_accValue(child, out); });
  std::array<LONG, 4> box = {};
  it.accLocation(&box[0], &box[1], &box[2], &box[3], child);
  facts.bounds = {box[0], box[1], box[2], box[3]};
  return facts;
}

// Child windows are left out, since they are found by their handles.
void AddDescendants(Description& parent, int depth, size_t& budget) {
  const Com<IAccessible>& object = parent.handle.object;
  LONG count = 0;
  if (depth > kDeepestElement || FAILED(object->get_accChildCount(&count)) || count <= 0) return;
  std::vector<Variant> children(std::min(static_cast<size_t>(count), budget));
  if (children.empty() ||
      FAILED(AccessibleChildren(object.get(), 0, static_cast<LONG>(children.size()),
                                children.data(), &count))) {
    return;
  }
  budget -= children.size();
  for (const Variant& child : children) {
    Handle handle;
    if (child.vt == VT_I4) handle = {object, child.lVal};
    if (child.vt == VT_DISPATCH) handle = {Query<IAccessible>(child.pdispVal)};
    if (handle.object == nullptr) continue;
    Description described = {handle, Describe(handle, false)};
    if (described.facts.role == 0 || described.facts.role == ROLE_SYSTEM_WINDOW) continue;
    if (child.vt == VT_DISPATCH) AddDescendants(described, depth + 1, budget);
    parent.children.push_back(std::move(described));
  }
}

struct Accessible : WindowNode {
  Accessible(HWND handle, Description its, uintptr_t place)
      : WindowNode(handle, RoleFor(its.facts.role)), described(std::move(its)) {
    part = place;
  }

  void Look(RemoteSender& probe, unsigned details) override {
    Properties& facts = described.facts;
    if (std::exchange(looked, true)) {
      const auto fresh =
          OnComThread([handle = described.handle,
                       details] { return Describe(handle, (details & kContent) != 0); },
                      probe.deadline().AtLeast(kMinimumTimeout));
      if (!fresh) return probe.Fail(NotResponding(ProcessOf(window), probe.deadline()));
      facts = *fresh;
    }
    const auto has = [&](LONG flag) { return (facts.flags & flag) != 0; };
    WindowNode::Look(probe, details);
    gone |= facts.role == 0;
    clips = part == 0 ? clips : InfoOf(state.role).kind == RoleKind::kCollection;
    password = has(STATE_SYSTEM_PROTECTED);
    read_only = has(STATE_SYSTEM_READONLY) && state.role == Role::kEdit;
    out_of_view = has(STATE_SYSTEM_OFFSCREEN);
    is_row = facts.role == ROLE_SYSTEM_ROW;
    state.name = WithoutShortcut(facts.name, state.role);
    state.description = facts.description;
    state.bounds = facts.bounds;
    state.visible &= (parent == nullptr || parent->state.visible) &&
                     (out_of_view || !has(STATE_SYSTEM_INVISIBLE));
    state.enabled &= !has(STATE_SYSTEM_UNAVAILABLE);
    state.focused = has(STATE_SYSTEM_FOCUSED);
    state.checked = has(STATE_SYSTEM_CHECKED) || has(STATE_SYSTEM_PRESSED);
    state.mixed = has(STATE_SYSTEM_MIXED);
    state.selected = has(STATE_SYSTEM_SELECTED);
    state.expanded = has(STATE_SYSTEM_EXPANDED);
    if ((details & kContent) == 0) return;
    // Use the value only for fields: a tree item's value is its depth, and a link's is its address.
    state.text = InfoOf(state.role).kind == RoleKind::kField ? facts.value : "";
    if (!state.text.empty() && state.role != Role::kEdit && state.role != Role::kComboBox)
      state.value = std::strtod(facts.value.c_str(), nullptr);
  }

  void AddChildren(Walk& walk) override {
    uintptr_t place = part * 1009;
    for (Description& child : described.children)
      walk.Add(this, std::make_unique<Accessible>(window, std::move(child), ++place));
    if (part == 0) walk.AddChildWindows(*this);
  }

  bool Do(RemoteSender& probe, const Request& request) override {
    if (request.kind == Request::kScrollTo) return WindowNode::Do(probe, request);
    const auto act = [handle = described.handle, request] {
      const Variant child(handle.child);
      if (request.kind == Request::kFocus)
        return handle.object->accSelect(SELFLAG_TAKEFOCUS, child) == S_OK;
      if (request.kind == Request::kInvoke || request.kind == Request::kToggleExpanded)
        return handle.object->accDoDefaultAction(child) == S_OK;
      const auto text =
          ToBstr(request.kind == Request::kSetText ? request.text : Cat(request.value));
      return handle.object->put_accValue(child, text.get()) == S_OK;
    };
    const absl::StatusOr<bool> able =
        ActOnComThread(GetAncestor(window, GA_ROOT), act, probe.deadline());
    probe.Fail(able.status());
    return able.value_or(false) || (part == 0 && WindowNode::Do(probe, request));
  }

  Description described;
  bool looked = false;
};

}  // namespace

std::unique_ptr<Node> MakeAccessible(HWND window, RemoteSender& probe) {
  const auto read = [window] {
    Description top;
    top.handle.object = ComResult<IAccessible>([&](IAccessible** out) {
      return AccessibleObjectFromWindow(window, static_cast<DWORD>(OBJID_CLIENT),
                                        IID_PPV_ARGS(out));
    });
    if (top.handle.object == nullptr) return top;
    top.facts = Describe(top.handle, false);
    size_t budget = kMostElements;
    AddDescendants(top, 0, budget);
    return top;
  };
  if (!probe.status().ok()) return nullptr;
  std::optional<Description> top = OnComThread(read, probe.deadline().AtLeast(kTimeForATree));
  if (!top) probe.Fail(NotResponding(ProcessOf(window), probe.deadline()));
  if (!top || top->facts.role == 0) return nullptr;
  return std::make_unique<Accessible>(window, *std::move(top), 0);
}

}  // namespace panecheck::internal::win32::handles
