#include "src/backends/uia/window_elements.h"

#include <algorithm>

#include "src/backends/uia/client.h"
#include "src/backends/uia/handles/tree.h"
#include "src/backends/win32/access.h"
#include "src/backends/win32/messages.h"
#include "src/backends/win32/pixels.h"
#include "src/backends/win32/top_windows.h"
#include "src/driver/names.h"
#include "src/driver/roles.h"

namespace panecheck::internal::win32 {
namespace {

// By convention, a field's label is the text element just before it.
void LabelFields(Tree& tree) {
  for (const auto& parent : tree.storage) {
    const Element* before = nullptr;
    for (Element* child : parent->children) {
      ElementState& state = child->state;
      const RoleKind kind = InfoOf(state.role).kind;
      if (before != nullptr && before->state.role == Role::kText &&
          (kind == RoleKind::kField || kind == RoleKind::kCollection)) {
        if (state.name.empty()) state.name = before->state.name;
        if (state.name == before->state.name) state.label = state.name;
      }
      before = child;
    }
  }
}

// Whether the window is in menu mode, which can continue after a menu bar's last popup closes.
bool IsInMenu(HWND window) {
  GUITHREADINFO info = {};
  info.cbSize = sizeof info;
  GetGUIThreadInfo(GetWindowThreadProcessId(window, nullptr), &info);
  return (info.flags & GUI_INMENUMODE) != 0;
}

// Whether the tree has an element of the window itself. Its popups are windows of their own.
bool DescribesContent(const Tree& tree) {
  return tree.root != nullptr &&
         std::any_of(tree.root->children.begin(), tree.root->children.end(),
                     [](const Element* child) { return !child->starts_popup; });
}

class Source : public ElementSource {
 public:
  Source(HWND window, std::shared_ptr<uia::Client> automation)
      : window_(window), automation_(std::move(automation)) {}

  absl::StatusOr<Tree> Read(const ReadOptions& options, const Deadline& deadline) override {
    const ScopedDpiAwareness real;
    PC_RETURN_IF_ERROR(RequireAnswer(deadline));
    Tree tree = automation_->Read(window_, options, deadline);
    if (!DescribesContent(tree)) {
      PC_ASSIGN_OR_RETURN(tree, handles::ReadTree(window_, options, deadline));
    }
    if (tree.root->children.empty()) return NoTree(ProcessOf(window_), deadline);
    tree.root->state.role = Role::kWindow;
    tree.root->state.bounds = BoundsOf(window_);
    for (const auto& element : tree.storage) element->state.name = TidyName(element->state.name);
    LabelFields(tree);
    tree.in_menu = IsInMenu(window_);
    NameFromContent(tree);
    return tree;
  }

  absl::Status Fill(const Elements& elements, unsigned details, const Deadline& deadline) override {
    const ScopedDpiAwareness real;
    if (elements.empty()) return absl::OkStatus();
    PC_RETURN_IF_ERROR(RequireAnswer(deadline));
    PC_RETURN_IF_ERROR(uia::Client::Made(*elements[0])
                           ? automation_->Fill(window_, elements, details, deadline)
                           : handles::Fill(elements, details, deadline));
    for (Element* element : elements) {
      ElementState& state = element->state;
      if (element->parent == nullptr) state.bounds = BoundsOf(window_);
      if (!state.visible) state.bounds = {};
      if (InfoOf(state.role).kind == RoleKind::kField || (details & kContent) == 0) continue;
      if (state.text.empty()) state.text = state.name.empty() ? ContentOf(*element) : state.name;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> SendRequest(Element& element, const Request& request,
                                   const Deadline& deadline) override {
    const ScopedDpiAwareness real;
    return uia::Client::Made(element)
               ? uia::Client::SendRequest(window_, element, request, deadline)
               : handles::SendRequest(element, request, deadline);
  }

  absl::StatusOr<std::optional<bool>> WouldHit(Element& element, Point point,
                                               const Deadline& deadline) override {
    const ScopedDpiAwareness real;
    if (uia::Client::Made(element)) return automation_->WouldHit(element, point, deadline);
    return handles::WouldHit(element, point);
  }

 private:
  // Checks that the window responds, so that a hung program does not block a COM thread.
  absl::Status RequireAnswer(const Deadline& deadline) const {
    MessageSender sender(deadline);
    sender.Send(window_, WM_NULL);
    return sender.status();
  }

  HWND window_;
  std::shared_ptr<uia::Client> automation_;
};

}  // namespace

WindowElements::WindowElements() : automation_(std::make_shared<uia::Client>()) {}

absl::StatusOr<ElementSource*> WindowElements::ElementsOf(const WindowState& state,
                                                          const Deadline& /*deadline*/) {
  PC_RETURN_IF_ERROR(RequireNotElevated(state.process_id));
  const HWND window = ToWindow(state.handle);
  std::unique_ptr<ElementSource>& source = sources_[window];
  if (source == nullptr) source = std::make_unique<Source>(window, automation_);
  return source.get();
}

// Qt's window classes have names such as "Qt680QWindowIcon".
std::string WindowElements::QtOf(const WindowState& state) {
  const std::string name = ClassOf(ToWindow(state.handle));
  const bool is_qt = StartsWith(name, "Qt") && name.find("QWindow") != std::string::npos;
  return is_qt ? Cat("Qt ", name[2]) : "";
}

}  // namespace panecheck::internal::win32
