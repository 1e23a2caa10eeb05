// The standard controls that are one element each.

#include "src/backends/uia/handles/node.h"
// This needs windows.h first.
#include <commctrl.h>

#include <algorithm>
#include <cmath>

namespace panecheck::internal::win32::handles {
namespace {

DWORD StyleOf(HWND window) { return static_cast<DWORD>(GetWindowLongW(window, GWL_STYLE)); }

struct Label : WindowNode {
  using WindowNode::WindowNode;

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    if (state.role == Role::kImage) return;  // Its text names a resource.
    const bool as_it_is = state.role == Role::kStatusBar || HasStyle(window, SS_NOPREFIX);
    state.name = as_it_is ? probe.TextOf(window) : WithoutAmpersands(probe.TextOf(window));
    state.text = state.name;
  }
};

struct Button : WindowNode {
  explicit Button(HWND handle) : WindowNode(handle, RoleFor(StyleOf(handle) & BS_TYPEMASK)) {}

  static Role RoleFor(DWORD type) {
    if (type == BS_GROUPBOX) return Role::kGroup;
    if (type == BS_RADIOBUTTON || type == BS_AUTORADIOBUTTON) return Role::kRadioButton;
    const bool box = type == BS_CHECKBOX || type == BS_AUTOCHECKBOX || type == BS_3STATE ||
                     type == BS_AUTO3STATE;
    return box ? Role::kCheckBox : Role::kButton;
  }

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    state.text = state.name = WithoutAmpersands(probe.TextOf(window));
    push_button = state.role == Role::kButton;
    const LRESULT check = push_button ? 0 : probe.Send(window, BM_GETCHECK);
    state.checked = check == BST_CHECKED;
    state.mixed = check == BST_INDETERMINATE;
  }

  bool Do(RemoteSender& probe, const Request& request) override {
    if (request.kind != Request::kInvoke) return WindowNode::Do(probe, request);
    return PostMessageW(window, BM_CLICK, 0, 0) != 0;
  }
};

struct Edit : WindowNode {
  using WindowNode::WindowNode;

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    password = HasStyle(window, ES_PASSWORD);
    read_only = HasStyle(window, ES_READONLY);
    if ((details & kContent) == 0) return;
    state.text = password ? Dots(static_cast<size_t>(
                                std::clamp<LRESULT>(probe.Send(window, WM_GETTEXTLENGTH), 0, 1000)))
                          : probe.TextOf(window);
  }

  bool Do(RemoteSender& probe, const Request& request) override {
    if (request.kind != Request::kSetText) return WindowNode::Do(probe, request);
    Replace(probe, request.text);
    return true;
  }

  // Unlike WM_SETTEXT, EM_REPLACESEL counts as an edit, so the program is notified.
  void Replace(RemoteSender& probe, const std::string& text) const {
    std::wstring wide = Widen(ReplaceAll(ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n"));
    probe.Send(window, EM_SETSEL, 0, -1);
    probe.Send(window, EM_REPLACESEL, TRUE, AsParameter(wide[0]));
  }
};

// An edit control whose next sibling window is its up-down control (the arrows).
struct Spinner : Edit {
  Spinner(HWND handle, HWND its_arrows) : Edit(handle, Role::kSpinner), arrows(its_arrows) {}

  void Look(RemoteSender& probe, unsigned details) override {
    Edit::Look(probe, details);
    if ((details & kContent) == 0) return;
    state.value = static_cast<int>(probe.Send(arrows, UDM_GETPOS32));
    RemoteMemory& memory = probe.MemoryOf(arrows);
    std::array<int, 2> range = {};
    if (!memory.ok()) return;
    probe.Send(arrows, UDM_GETRANGE32, reinterpret_cast<WPARAM>(memory.At(0)),
               reinterpret_cast<LPARAM>(memory.At(sizeof range[0])));
    memory.Read(0, range.data(), sizeof range);
    std::tie(state.minimum, state.maximum) = std::minmax(range[0], range[1]);
  }

  bool Do(RemoteSender& probe, const Request& request) override {
    if (request.kind != Request::kSetValue) return Edit::Do(probe, request);
    Replace(probe, Cat(std::lround(request.value)));
    return true;
  }

  HWND arrows;
};

struct ComboBox : WindowNode {
  explicit ComboBox(HWND handle) : WindowNode(handle, Role::kComboBox) {}

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    clips = false;  // The scroll bar styles apply to the drop-down list.
    state.expanded = probe.Send(window, CB_GETDROPPEDSTATE) != 0;
    if ((details & kContent) != 0) state.text = probe.TextOf(window);
  }
};

// A ComboBoxEx wraps a plain combo box and forwards messages to it.
struct ComboBoxEx : ComboBox {
  using ComboBox::ComboBox;

  void AddChildren(Walk& walk) override {
    const HWND outer = std::exchange(window, GetWindow(window, GW_CHILD));
    walk.AddChildWindows(*this);
    window = outer;
  }
};

struct Slider : WindowNode {
  explicit Slider(HWND handle) : WindowNode(handle, Role::kSlider) {}

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    if ((details & kContent) == 0) return;
    state.value = static_cast<int>(probe.Send(window, TBM_GETPOS));
    state.minimum = static_cast<int>(probe.Send(window, TBM_GETRANGEMIN));
    state.maximum = static_cast<int>(probe.Send(window, TBM_GETRANGEMAX));
  }

  // Notifies the program as if the user had dragged the thumb to the value.
  bool Do(RemoteSender& probe, const Request& request) override {
    if (request.kind != Request::kSetValue) return WindowNode::Do(probe, request);
    const LONG value = std::lround(request.value);
    probe.Send(window, TBM_SETPOS, TRUE, value);
    for (const WPARAM code : {MAKEWPARAM(TB_THUMBPOSITION, value), WPARAM{TB_ENDTRACK}}) {
      PostMessageW(GetParent(window), HasStyle(window, TBS_VERT) ? WM_VSCROLL : WM_HSCROLL, code,
                   reinterpret_cast<LPARAM>(window));
    }
    return true;
  }
};

struct ProgressBar : WindowNode {
  explicit ProgressBar(HWND handle) : WindowNode(handle, Role::kProgressBar) {}

  void Look(RemoteSender& probe, unsigned details) override {
    WindowNode::Look(probe, details);
    if ((details & kContent) == 0) return;
    state.value = static_cast<int>(probe.Send(window, PBM_GETPOS));
    state.minimum = static_cast<int>(probe.Send(window, PBM_GETRANGE, TRUE));
    state.maximum = static_cast<int>(probe.Send(window, PBM_GETRANGE, FALSE));
  }
};

std::unique_ptr<Node> MakeStatic(HWND window) {
  const DWORD type = StyleOf(window) & SS_TYPEMASK;
  if (type == SS_ICON || type == SS_BITMAP) return std::make_unique<Label>(window, Role::kImage);
  const bool text = type <= SS_RIGHT || type == SS_SIMPLE || type == SS_LEFTNOWORDWRAP;
  if (text) return std::make_unique<Label>(window, Role::kText);
  return std::make_unique<WindowNode>(window, Role::kPane);
}

}  // namespace

std::unique_ptr<Node> MakeControl(HWND window, const std::string& kind, RemoteSender& probe) {
  if (kind == "static") return MakeStatic(window);
  if (kind == "button") return std::make_unique<Button>(window);
  if (kind == "combobox") return std::make_unique<ComboBox>(window);
  if (kind == "comboboxex32") return std::make_unique<ComboBoxEx>(window);
  if (kind == "msctls_trackbar32") return std::make_unique<Slider>(window);
  if (kind == "msctls_progress32") return std::make_unique<ProgressBar>(window);
  if (kind == "msctls_statusbar32") return std::make_unique<Label>(window, Role::kStatusBar);
  if (kind != "edit" && !StartsWith(kind, "richedit")) return nullptr;
  const HWND next = GetWindow(window, GW_HWNDNEXT);
  if (ClassOf(next) == "msctls_updown32" &&
      probe.Send(next, UDM_GETBUDDY) == reinterpret_cast<LRESULT>(window)) {
    return std::make_unique<Spinner>(window, next);
  }
  return std::make_unique<Edit>(window, Role::kEdit);
}

}  // namespace panecheck::internal::win32::handles
