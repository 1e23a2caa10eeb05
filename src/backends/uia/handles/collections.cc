// The standard controls that have items: list boxes, tabs, list views and tree views.

#include "src/backends/uia/handles/node.h"
// This needs windows.h first.
#include <commctrl.h>

#include <algorithm>

#include "src/backends/win32/pixels.h"
#include "src/base/rects.h"

namespace panecheck::internal::win32::handles {
namespace {

struct Item : Node {
  Item(HWND handle, Role role, uintptr_t which) : Node(handle, role) { part = which; }

  void Look(RemoteSender& probe, unsigned details) final {
    state.visible = parent->state.visible;
    state.enabled = parent->state.enabled;
    gone = !Describe(probe);
    state.text = state.name;
    if ((details & kBounds) == 0) return;
    RECT box = {};
    state.bounds = Place(probe, box) ? Moved(ToRect(box), ClientRect(window).position()) : Rect();
  }

  // Sets the name and the flags. Returns false if the item no longer exists.
  virtual bool Describe(RemoteSender& probe) = 0;
  // Sets `box` to the item's bounds in the control's client coordinates.
  virtual bool Place(RemoteSender& probe, RECT& box) = 0;
};

struct Collection : WindowNode {
  using WindowNode::WindowNode;

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    clips = true;
    state.bounds = ClientRect(window);
  }
};

struct ListBoxItem : Item {
  ListBoxItem(HWND handle, int index)
      : Item(handle, Role::kListItem, static_cast<uintptr_t>(index)) {}

  bool Describe(RemoteSender& probe) override {
    const LRESULT length = probe.Send(window, LB_GETTEXTLEN, part);
    if (length < 0) return false;
    // The text may grow between LB_GETTEXTLEN and LB_GETTEXT.
    std::wstring text(static_cast<size_t>(length) + 4096, L'\0');
    const bool drawn =
        HasStyle(window, LBS_OWNERDRAWFIXED) || HasStyle(window, LBS_OWNERDRAWVARIABLE);
    if (!drawn || HasStyle(window, LBS_HASSTRINGS))
      probe.Send(window, LB_GETTEXT, part, AsParameter(text[0]));
    state.name = Narrow(text.c_str());
    state.selected = probe.Send(window, LB_GETSEL, part) > 0;
    return true;
  }

  bool Place(RemoteSender& probe, RECT& box) override {
    return probe.Send(window, LB_GETITEMRECT, part, AsParameter(box)) != LB_ERR;
  }

  bool Do(RemoteSender& probe, const Request& request) override {
    return request.kind == Request::kScrollTo && probe.Send(window, LB_SETTOPINDEX, part) != LB_ERR;
  }
};

struct ListBox : Collection {
  explicit ListBox(HWND handle) : Collection(handle, Role::kList) {}

  void AddChildren(Walk& walk) override {
    const int count = walk.ShareOf(*this, walk.probe().Send(window, LB_GETCOUNT));
    for (int i = 0; i < count; ++i) walk.Add(this, std::make_unique<ListBoxItem>(window, i));
  }
};

struct TabItem : Item {
  TabItem(HWND handle, int index) : Item(handle, Role::kTabItem, static_cast<uintptr_t>(index)) {}

  bool Describe(RemoteSender& probe) override {
    TCITEMW item = {};
    item.mask = TCIF_TEXT;
    state.name = WithoutAmpersands(probe.ExchangeForText(window, TCM_GETITEMW, part, item));
    state.selected = probe.Send(window, TCM_GETCURSEL) == static_cast<LRESULT>(part);
    return probe.Send(window, TCM_GETITEMCOUNT) > static_cast<LRESULT>(part);
  }

  bool Place(RemoteSender& probe, RECT& box) override {
    return probe.Exchange(window, TCM_GETITEMRECT, part, box) != 0;
  }
};

struct Tabs : WindowNode {
  explicit Tabs(HWND handle) : WindowNode(handle, Role::kTab) {}

  void AddChildren(Walk& walk) override {
    const LRESULT count = walk.probe().Send(window, TCM_GETITEMCOUNT);
    for (int i = 0; i < count; ++i) walk.Add(this, std::make_unique<TabItem>(window, i));
    walk.AddChildWindows(*this);
  }
};

struct HeaderItem : Item {
  HeaderItem(HWND handle, int index)
      : Item(handle, Role::kHeaderItem, static_cast<uintptr_t>(index)) {}

  bool Describe(RemoteSender& probe) override {
    HDITEMW item = {};
    item.mask = HDI_TEXT;
    state.name = probe.ExchangeForText(window, HDM_GETITEMW, part, item);
    state.visible &= IsWindowVisible(window) != 0;
    return IsWindow(window) != 0;
  }

  bool Place(RemoteSender& probe, RECT& box) override {
    return probe.Exchange(window, HDM_GETITEMRECT, part, box) != 0;
  }
};

struct ViewItem : Item {
  ViewItem(HWND handle, Role role, int its_row, int its_column)
      : Item(handle, role,
             static_cast<uintptr_t>(its_row) * 1024 + static_cast<uintptr_t>(its_column)),
        row(static_cast<WPARAM>(its_row)),
        column(its_column) {}

  bool Describe(RemoteSender& probe) override {
    LVITEMW item = {};
    item.iSubItem = column;
    state.name = probe.ExchangeForText(window, LVM_GETITEMTEXTW, row, item);
    const LRESULT flags = probe.Send(window, LVM_GETITEMSTATE, row, LVIS_SELECTED);
    state.selected = flags != 0;
    return !state.name.empty() || probe.Send(window, LVM_GETITEMCOUNT) > static_cast<LRESULT>(row);
  }

  bool Place(RemoteSender& probe, RECT& box) override {
    box.top = column;
    box.left = state.role == Role::kDataItem ? LVIR_LABEL : LVIR_SELECTBOUNDS;
    return probe.Exchange(window, column == 0 ? LVM_GETITEMRECT : LVM_GETSUBITEMRECT, row, box) !=
           0;
  }

  bool Do(RemoteSender& probe, const Request& request) override {
    return request.kind == Request::kScrollTo &&
           probe.Send(window, LVM_ENSUREVISIBLE, row, FALSE) != 0;
  }

  WPARAM row;
  int column;
};

struct ListView : Collection {
  explicit ListView(HWND handle)
      : Collection(handle, (GetWindowLongW(handle, GWL_STYLE) & LVS_TYPEMASK) == LVS_REPORT
                               ? Role::kDataGrid
                               : Role::kList) {}

  void AddChildren(Walk& walk) override {
    RemoteSender& probe = walk.probe();
    if (state.role == Role::kDataGrid) {
      const auto header =
          static_cast<HWND>(HandleOf(static_cast<int>(probe.Send(window, LVM_GETHEADER))));
      columns =
          static_cast<int>(std::clamp<LRESULT>(probe.Send(header, HDM_GETITEMCOUNT), 1, 1023));
      for (int i = 0; i < columns; ++i) walk.Add(this, std::make_unique<HeaderItem>(header, i));
    }
    const Role role = columns > 0 ? Role::kDataItem : Role::kListItem;
    const int rows = walk.ShareOf(*this, probe.Send(window, LVM_GETITEMCOUNT));
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < std::max(columns, 1); ++column)
        walk.Add(this, std::make_unique<ViewItem>(window, role, row, column));
    }
  }
};

void AddBranches(Walk& walk, Node& holder, WPARAM relation);

struct TreeItem : Item {
  TreeItem(HWND handle, LRESULT which)
      : Item(handle, Role::kTreeItem, static_cast<uintptr_t>(which)) {}

  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  HTREEITEM handle() const { return reinterpret_cast<HTREEITEM>(part); }

  bool Describe(RemoteSender& probe) override {
    TVITEMW item = {};
    item.mask = TVIF_HANDLE | TVIF_TEXT | TVIF_STATE;
    item.hItem = handle();
    item.stateMask = TVIS_SELECTED | TVIS_EXPANDED;
    state.name = probe.ExchangeForText(window, TVM_GETITEMW, 0, item);
    state.selected = (item.state & TVIS_SELECTED) != 0;
    state.expanded = (item.state & TVIS_EXPANDED) != 0;
    state.visible &= parent->state.role == Role::kTree || parent->state.expanded;
    return IsWindow(window) != 0;
  }

  // TVM_GETITEMRECT reads the item handle from the RECT that it then fills.
  bool Place(RemoteSender& probe, RECT& box) override {
    std::memcpy(&box, &part, sizeof part);
    return probe.Exchange(window, TVM_GETITEMRECT, TRUE, box) != 0;
  }

  void AddChildren(Walk& walk) override {
    if (state.expanded || walk.with_hidden()) AddBranches(walk, *this, TVGN_CHILD);
  }

  // Items are expanded with the keyboard, because TVM_EXPAND does not always notify the program.
  bool Do(RemoteSender& probe, const Request& request) override {
    if (request.kind != Request::kScrollTo) return false;
    probe.Send(window, TVM_ENSUREVISIBLE, 0, static_cast<LPARAM>(part));
    return true;
  }
};

void AddBranches(Walk& walk, Node& holder, WPARAM relation) {
  RemoteSender& probe = walk.probe();
  LRESULT item =
      probe.Send(holder.window, TVM_GETNEXTITEM, relation, static_cast<LPARAM>(holder.part));
  for (size_t count = 0; item != 0 && count < kMostElements; ++count) {
    walk.Add(&holder, std::make_unique<TreeItem>(holder.window, item));
    item = probe.Send(holder.window, TVM_GETNEXTITEM, TVGN_NEXT, item);
  }
}

struct TreeView : Collection {
  explicit TreeView(HWND handle) : Collection(handle, Role::kTree) {}
  void AddChildren(Walk& walk) override { AddBranches(walk, *this, TVGN_ROOT); }
};

}  // namespace

std::unique_ptr<Node> MakeCollection(HWND window, const std::string& kind, RemoteSender& probe) {
  if (kind == "listbox" || kind == "combolbox") return std::make_unique<ListBox>(window);
  std::unique_ptr<Node> node;
  if (kind == "systabcontrol32") node = std::make_unique<Tabs>(window);
  if (kind == "syslistview32") node = std::make_unique<ListView>(window);
  if (kind == "systreeview32") node = std::make_unique<TreeView>(window);
  return node != nullptr && probe.MemoryOf(window).ok() ? std::move(node) : nullptr;
}

}  // namespace panecheck::internal::win32::handles
