#include "src/backends/uia/handles/tree.h"

#include <algorithm>

#include "src/backends/uia/handles/node.h"
#include "src/backends/win32/pixels.h"
#include "src/backends/win32/top_windows.h"
#include "src/base/rects.h"
#include "src/driver/names.h"

namespace panecheck::internal::win32::handles {
namespace {

// Returns the lower-case class name, or the standard base class of a derived one (Windows Forms).
std::string KindOf(HWND window) {
  std::array<wchar_t, 257> name = {};
  RealGetWindowClassW(window, name.data(), static_cast<UINT>(name.size()));
  return AsciiLower(name[0] == 0 ? ClassOf(window) : Narrow(name.data()));
}

std::unique_ptr<Node> MakeNode(HWND window, RemoteSender& probe) {
  const std::string kind = KindOf(window);
  std::unique_ptr<Node> node = MakeControl(window, kind, probe);
  if (node == nullptr) node = MakeCollection(window, kind, probe);
  if (node == nullptr) node = MakeAccessible(window, probe);
  if (node == nullptr) node = std::make_unique<WindowNode>(window, Role::kPane);
  node->class_name = ClassOf(window);
  const int id = HasStyle(window, WS_CHILD) ? GetDlgCtrlID(window) : 0;
  if (id > 0 && id < 0xFFFF) node->state.id = Cat(id);
  return node;
}

bool IsEnabled(HWND window) {
  // Ignore the top-level window: a modal dialog disables it, and that is reported separately.
  return !HasStyle(window, WS_CHILD) || window == GetAncestor(window, GA_ROOT) ||
         (IsWindowEnabled(window) != 0 && IsEnabled(GetParent(window)));
}

// SetFocus works only from a thread that is attached to the window's input queue.
bool Focus(HWND window) {
  const DWORD thread = GetWindowThreadProcessId(window, nullptr);
  if (AttachThreadInput(GetCurrentThreadId(), thread, TRUE) == 0) return false;
  SetFocus(window);
  AttachThreadInput(GetCurrentThreadId(), thread, FALSE);
  return true;
}

// Scrolls the window into view line by line, in each ancestor that has its own scroll bar.
bool ScrollAncestors(HWND window, RemoteSender& probe) {
  constexpr int kMostLines = 5000;
  bool moved = false;
  for (HWND view = window; HasStyle(view, WS_CHILD) && (view = GetParent(view)) != nullptr;) {
    Rect before;
    for (int line = 0; line < kMostLines; ++line) {
      const Rect box = WindowRect(window);
      const Rect opening = ClientRect(view);
      if (box == std::exchange(before, box)) break;
      moved |= line > 0;
      if (HasStyle(view, WS_VSCROLL) && (box.y < opening.y) != (box.bottom() > opening.bottom()))
        probe.Send(view, WM_VSCROLL, box.y < opening.y ? SB_LINEUP : SB_LINEDOWN);
      if (HasStyle(view, WS_HSCROLL) && (box.x < opening.x) != (box.right() > opening.right()))
        probe.Send(view, WM_HSCROLL, box.x < opening.x ? SB_LINELEFT : SB_LINERIGHT);
    }
  }
  return moved;
}

}  // namespace

RemoteSender::RemoteSender(const Deadline& deadline) : MessageSender(deadline) {
  static std::atomic<uint64_t> last{0};
  serial_ = ++last;
}

RemoteSender::~RemoteSender() {
  if (status().ok()) return;
  for (auto& [process, memory] : memories_) memory.Abandon();
}

RemoteMemory& RemoteSender::MemoryOf(HWND window) {
  const int process = ProcessOf(window);
  return memories_.try_emplace(process, process).first->second;
}

Node* Walk::Add(Node* parent, std::unique_ptr<Node> node) {
  if (depth_ > kDeepestElement || tree_.storage.size() >= kMostElements) return nullptr;
  node->parent = parent;
  node->Look(probe_, kFlags);
  if (parent != nullptr && (node->gone || (!node->state.visible && !options_.hidden)))
    return nullptr;
  Node* added = node.get();
  tree_.storage.push_back(std::move(node));
  if (parent != nullptr) parent->children.push_back(added);
  ++depth_;
  if (probe_.status().ok()) added->AddChildren(*this);
  --depth_;
  return added;
}

void Walk::AddChildWindows(Node& parent) {
  constexpr int kMostChildren = 10'000;  // A process can have no more windows than that.
  HWND child = GetWindow(parent.window, GW_CHILD);
  for (int i = 0; child != nullptr && i < kMostChildren;
       ++i, child = GetWindow(child, GW_HWNDNEXT)) {
    if (options_.hidden || IsWindowVisible(child) != 0) Add(&parent, MakeNode(child, probe_));
  }
}

int Walk::ShareOf(Node& collection, LRESULT count) const {
  constexpr LRESULT kSample = 50;
  collection.sampled = !options_.whole && count > kSample;
  collection.uniform_items = true;
  return static_cast<int>(std::min<LRESULT>(count, collection.sampled ? kSample : kMostElements));
}

void WindowNode::Look(RemoteSender& /*probe*/, unsigned /*details*/) {
  gone = IsWindow(window) == 0;
  GUITHREADINFO info = {};
  info.cbSize = sizeof info;
  GetGUIThreadInfo(GetWindowThreadProcessId(window, nullptr), &info);
  state.focused = info.hwndFocus == window;
  state.visible = IsWindowVisible(window) != 0;
  state.enabled = IsEnabled(window);
  state.bounds = WindowRect(window);
  clips = parent != nullptr && (HasStyle(window, WS_VSCROLL) || HasStyle(window, WS_HSCROLL));
}

bool WindowNode::Do(RemoteSender& probe, const Request& request) {
  if (request.kind == Request::kScrollTo) return ScrollAncestors(window, probe);
  return request.kind == Request::kFocus && Focus(window);
}

std::string WithoutAmpersands(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '&' && i + 1 < text.size()) ++i;
    plain += text[i];
  }
  return plain;
}

absl::StatusOr<Tree> ReadTree(HWND window, const ReadOptions& options, const Deadline& deadline) {
  Walk walk(options, deadline);
  RemoteSender& probe = walk.probe();
  std::vector<std::pair<HWND, HMENU>> popups;
  for (const HWND popup : PopupsOf(window)) {
    const LRESULT menu = ClassOf(popup) == "#32768" ? probe.Send(popup, MN_GETHMENU) : 0;
    popups.emplace_back(popup, static_cast<HMENU>(HandleOf(static_cast<int>(menu))));
    if (menu != 0) walk.open_menus[popups.back().second] = popup;
  }
  Node* root = walk.Add(nullptr, MakeNode(window, probe));
  walk.tree().root = root;
  root->state.name = probe.TextOf(window);
  if (const HMENU bar = GetMenu(window);
      bar != nullptr && walk.Add(root, MakeMenu(window, bar, Role::kMenuBar)))
    std::rotate(root->children.begin(), root->children.end() - 1, root->children.end());

  const Elements open_boxes = DescendantsWhere(*root, [](const Element& it) {
    return it.state.role == Role::kComboBox && it.state.expanded;
  });
  for (const auto& [popup, menu] : popups) {
    if (menu != nullptr) {
      if (walk.open_menus.erase(menu) != 0) walk.Add(root, MakeMenu(popup, menu, Role::kMenu));
      continue;
    }
    std::unique_ptr<Node> node = MakeNode(popup, probe);
    node->starts_popup = true;
    const bool dropped = node->state.role == Role::kList && !open_boxes.empty();
    walk.Add(dropped ? static_cast<Node*>(open_boxes[0]) : root, std::move(node));
  }
  PC_RETURN_IF_ERROR(probe.status());
  return std::move(walk.tree());
}

absl::Status Fill(const Elements& elements, unsigned details, const Deadline& deadline) {
  // The other details were read with the tree and do not change.
  if ((details & (kFlags | kBounds | kContent)) == 0) return absl::OkStatus();
  RemoteSender probe(deadline);
  for (Element* element : elements) {
    const std::string name = element->state.name;
    static_cast<Node*>(element)->Look(probe, details);
    element->state.name = element->state.name.empty() ? name : TidyName(element->state.name);
  }
  return probe.status();
}

absl::StatusOr<bool> SendRequest(Element& element, const Request& request,
                                 const Deadline& deadline) {
  RemoteSender probe(deadline);
  const bool able = static_cast<Node&>(element).Do(probe, request);
  PC_RETURN_IF_ERROR(probe.status());
  return able;
}

// Earlier siblings lie on top, unless they let the mouse through, as labels and group boxes do.
bool WouldHit(Element& element, Point point) {
  MessageSender sender{Deadline(kMinimumTimeout)};
  const LPARAM place = MAKELPARAM(point.x, point.y);
  for (HWND at = static_cast<Node&>(element).window;
       at != nullptr && at != GetAncestor(at, GA_ROOT); at = GetParent(at)) {
    for (HWND other = at; (other = GetWindow(other, GW_HWNDPREV)) != nullptr;) {
      if (IsWindowVisible(other) != 0 && IsWindowEnabled(other) != 0 &&
          Encloses(WindowRect(other), point) &&
          static_cast<int>(sender.Send(other, WM_NCHITTEST, 0, place)) != HTTRANSPARENT) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace panecheck::internal::win32::handles
