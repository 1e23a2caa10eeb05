#include "panecheck/window.h"

#include "matchers/desktop/handles.h"
#include "matchers/ui/handles.h"
#include "src/driver/actions.h"
#include "src/driver/desktop/dialogs.h"
#include "src/driver/desktop/frames.h"
#include "src/driver/desktop/window_surface.h"

namespace panecheck {

using internal::Access;
using internal::Cat;
using internal::Deadline;
using internal::WindowRef;

namespace {

using Impl = std::shared_ptr<const WindowRef>;

void Act(const Impl& window, const internal::TestStep& what, const WaitOptions& options,
         SourceLocation where,
         const std::function<absl::Status(const WindowRef&, const Deadline&)>& work) {
  internal::Perform({what, where, options.timeout}, [&](const Deadline& deadline) {
    return window == nullptr ? internal::EmptyHandle("Window") : work(*window, deadline);
  });
}

void Place(const Impl& window, const internal::TestStep& what, std::optional<Point> position,
           std::optional<Size> size, const WaitOptions& options, SourceLocation where) {
  Act(window, what, options, where, [&](const WindowRef& ref, const Deadline& deadline) {
    return internal::SetBounds(ref, position, size, deadline);
  });
}

std::shared_ptr<internal::InputTarget> TargetFor(const Impl& window) {
  if (window == nullptr) return nullptr;
  return std::make_shared<internal::InputTarget>(internal::InputTarget{window->desktop, window});
}

const WindowRef& LookAt(const WindowRef& window) {
  window.desktop->seen_windows().insert(window.handle);
  return window;
}

Locator RootLocator(const Impl& window) {
  return window == nullptr ? Locator() : internal::MakeLocator(internal::RootOf(LookAt(*window)));
}

Area AreaOf(const Impl& window, std::optional<Rect> part) {
  return Access::Make<Area>(window == nullptr ? nullptr
                                              : internal::WindowFrames(LookAt(*window), part));
}

}  // namespace

Reading<WindowState> Window::State(SourceLocation where) const {
  return internal::Read("State", where, {}, [&](const Deadline&) -> absl::StatusOr<WindowState> {
    if (impl_ == nullptr) return internal::EmptyHandle("Window");
    return internal::StateOf(*impl_);
  });
}

void Window::Activate(WaitOptions options, SourceLocation where) const {
  Act(impl_, "Activate", options, where, internal::Activate);
}

void Window::Minimize(WaitOptions options, SourceLocation where) const {
  Act(impl_, "Minimize", options, where, internal::Minimize);
}

void Window::Maximize(WaitOptions options, SourceLocation where) const {
  Act(impl_, "Maximize", options, where, internal::Maximize);
}

void Window::Restore(WaitOptions options, SourceLocation where) const {
  Act(impl_, "Restore", options, where, internal::Restore);
}

void Window::Move(Point position, WaitOptions options, SourceLocation where) const {
  Place(impl_, {"Move", {internal::ToJson(position)}}, position, std::nullopt, options, where);
}

void Window::Resize(Size size, WaitOptions options, SourceLocation where) const {
  Place(impl_, {"Resize", {internal::ToJson(size)}}, std::nullopt, size, options, where);
}

void Window::SetBounds(const Rect& bounds, WaitOptions options, SourceLocation where) const {
  Place(impl_, {"SetBounds", {internal::ToJson(bounds)}}, bounds.position(), bounds.size(), options,
        where);
}

void Window::MoveToMonitor(const Monitor& monitor, WaitOptions options,
                           SourceLocation where) const {
  Act(impl_, {"MoveToMonitor", {monitor.index}}, options, where,
      [&](const WindowRef& window, const Deadline& deadline) {
        return internal::MoveToMonitor(window, monitor.index, deadline);
      });
}

void Window::Close(WaitOptions options, SourceLocation where) const {
  Act(impl_, "Close", options, where, [](const WindowRef& window, const Deadline& deadline) {
    return internal::Close(window, deadline).status();
  });
}

void Window::CloseDiscardingChanges(WaitOptions options, SourceLocation where) const {
  Act(impl_, "CloseDiscardingChanges", options, where, internal::CloseDiscardingChanges);
}

Window Window::Dialog(WaitOptions options, SourceLocation where) const {
  Window dialog;
  Act(impl_, "Dialog", options, where, [&](const WindowRef& window, const Deadline& deadline) {
    PC_ASSIGN_OR_RETURN(WindowRef found, internal::AwaitDialog(window, deadline));
    dialog = internal::MakeWindow(std::move(found));
    return absl::OkStatus();
  });
  return dialog;
}

Window Window::Owner(SourceLocation where) const {
  return *internal::Read("Owner", where, {}, [&](const Deadline&) -> absl::StatusOr<Window> {
    if (impl_ == nullptr) return internal::EmptyHandle("Window");
    PC_ASSIGN_OR_RETURN(const WindowState state, internal::LiveStateOf(*impl_));
    PC_ASSIGN_OR_RETURN(const auto windows, internal::ListWindows(*impl_->desktop));
    for (const WindowState& other : windows) {
      if (other.handle == state.owner) return internal::MakeWindow(RefTo(impl_->desktop, other));
    }
    return internal::Error(ErrorCode::kWindowNotFound,
                           Cat("The ", impl_->Name(), " has no owner."));
  });
}

Locator Window::Find(Role role) const { return RootLocator(impl_).Find(role); }

Locator Window::Find(Role role, std::string_view name) const {
  return RootLocator(impl_).Find(role, name);
}

Locator Window::Find(const Query& query) const { return RootLocator(impl_).Find(query); }

Locator Window::FindOnScreen(std::string_view text) const {
  return RootLocator(impl_).FindOnScreen(text);
}

Locator Window::FindOnScreen(const Image& picture) const {
  return RootLocator(impl_).FindOnScreen(picture);
}

void Window::ClickMenu(const std::vector<std::string>& path, WaitOptions options,
                       SourceLocation where) const {
  Act(impl_, {"ClickMenu", {internal::Json(path)}}, options, where,
      [&](const WindowRef& window, const Deadline& deadline) {
        return internal::ClickMenu(internal::RootOf(window), path, deadline);
      });
}

void Window::ChooseFile(const Utf8Path& file, ChooseFileOptions options,
                        SourceLocation where) const {
  // A file dialog is as slow to open as a program.
  Act(impl_, {"ChooseFile", {file.string()}}, {internal::LaunchTimeout(options.timeout)}, where,
      [&](const WindowRef& window, const Deadline& deadline) {
        PC_ASSIGN_OR_RETURN(const internal::Home* home, window.desktop->home());
        return internal::ChooseFile(window, home->path() / file, options.overwrite, deadline);
      });
}

Keyboard Window::keyboard() const { return Access::Make<Keyboard>(TargetFor(impl_)); }

Mouse Window::mouse() const { return Access::Make<Mouse>(TargetFor(impl_)); }

void Window::Type(std::string_view text, TypeOptions options, SourceLocation where) const {
  keyboard().Type(text, options, where);
}

void Window::Press(std::string_view chord, WaitOptions options, SourceLocation where) const {
  keyboard().Press(chord, options, where);
}

Image Window::Capture(CaptureOptions options, SourceLocation where) const {
  return AreaOf(impl_, std::nullopt).Capture(options, where);
}

Area Window::Region(const Rect& rect) const { return AreaOf(impl_, rect); }

Window::operator internal::ScreenTarget() const { return AreaOf(impl_, std::nullopt); }

bool operator==(const Window& a, const Window& b) {
  const Impl& x = Access::Impl(a);
  const Impl& y = Access::Impl(b);
  return x && y && x->desktop == y->desktop && x->handle == y->handle &&
         x->process_id == y->process_id && x->inner_key == y->inner_key;
}

std::ostream& operator<<(std::ostream& out, const Window& window) {
  return out << (window.ok() ? Access::Impl(window)->Name() : "no window");
}

namespace internal {

Verdict CheckTree(SourceLocation where, const Window& target, std::string_view name,
                  const TreeOptions& options) {
  return CheckTree(where, RootLocator(Access::Impl(target)), name, options);
}

Verdict CheckWindow(const Window& window, const WindowMatcher& matcher, WaitOptions options) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return Skipped();
  if (!window.ok()) return ToVerdict(EmptyHandle("Window"));
  const WindowRef& ref = *Access::Impl(window);
  const std::string expected =
      "\n  expected: " + testing::DescribeMatcher<const WindowState&>(matcher);
  const Deadline deadline(context.TimeoutOr(options.timeout));
  const absl::Status status = Retry(*ref.desktop, deadline, [&](bool) {
    PC_ASSIGN_OR_RETURN(const WindowState state, StateOf(ref));
    WindowState reopened = state;
    reopened.closed = false;
    // A closed window matches only if the same window would not match while open.
    if (matcher.Matches(state) && (!state.closed || !matcher.Matches(reopened)))
      return absl::OkStatus();
    if (state.closed) PC_RETURN_IF_ERROR(LiveStateOf(ref).status());
    return Error(ErrorCode::kTimeout, Cat(state));
  });
  if (status.ok()) return {};
  if (CodeOf(status) == ErrorCode::kTimeout) {
    return {ErrorCode::kMismatch, Cat("Window state does not match (", deadline.Waited(), ").",
                                      expected, "\n  actual:   ", MessageOf(status))};
  }
  return ToVerdict(WithMessage(
      status, Cat("Window state could not be checked.", expected, "\n  ", MessageOf(status))));
}

}  // namespace internal
}  // namespace panecheck
