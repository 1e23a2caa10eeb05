#include "src/driver/desktop/main_window.h"

#include <re2/re2.h>

#include <algorithm>
#include <thread>

#include "src/driver/desktop/window_surface.h"
#include "src/driver/roles.h"

namespace panecheck::internal {
namespace {

// A window that only looks like a splash screen is the main one if it stays alone for this long.
constexpr Millis kLongestSplash{5000};

bool MayBeMain(const WindowState& state) {
  return (state.visible || state.minimized) && state.owner == 0 &&
         (state.kind == WindowKind::kNormal || state.kind == WindowKind::kDialog);
}

bool IsForWork(const Element& element) {
  const Role role = element.state.role;
  if (role == Role::kButton)
    return !RE2::PartialMatch(element.state.name, "(?i)^[&_]?(cancel|stop|skip|abort)");
  return role != Role::kText && role != Role::kImage && role != Role::kProgressBar &&
         role != Role::kPane && role != Role::kGroup && role != Role::kSeparator &&
         role != Role::kCustom;
}

enum class Purpose { kWork, kSplash, kProgress };

Purpose PurposeOf(const std::shared_ptr<DesktopDriver>& desktop, const WindowState& state) {
  Platform& platform = **desktop->platform();
  const bool bare = !platform.windows->HasTitleBar(state.handle);
  constexpr int kHighestBox = 300;
  const bool is_box = state.kind == WindowKind::kDialog ||
                      state.bounds.height <= kHighestBox * desktop->options().scale;
  const auto monitors = platform.windows->Monitors().value_or(std::vector<Monitor>());
  const auto is_filled = [&](const Monitor& it) { return it.bounds == state.bounds; };
  if (kOnWindows || (!bare && !is_box) || state.minimized ||
      std::any_of(monitors.begin(), monitors.end(), is_filled))
    return Purpose::kWork;
  const Purpose without_controls = bare ? Purpose::kSplash : Purpose::kWork;
  // Qt exposes its tree a moment after it shows its first window.
  for (const Deadline for_tree(Millis(300));
       !platform.accessibility->HasTree(state.process_id) &&
       !platform.accessibility->CountsFrames(state.process_id);
       desktop->WaitForChange(for_tree.AtMost(Millis(5)))) {
    if (for_tree.expired()) return without_controls;
  }
  const auto tree = RootOf(RefTo(desktop, state)).surface->ReadTree({}, Deadline(kMinimumTimeout));
  if (!tree.ok()) return without_controls;
  if (!DescendantsWhere(*tree->root, IsForWork).empty()) return Purpose::kWork;
  const auto is_bar = [](const Element& it) { return it.state.role == Role::kProgressBar; };
  return DescendantsWhere(*tree->root, is_bar).empty() ? without_controls : Purpose::kProgress;
}

absl::StatusOr<WindowState> AwaitWindowForWork(const std::shared_ptr<DesktopDriver>& desktop,
                                               const std::shared_ptr<RunningProgram>& program,
                                               const Deadline& deadline) {
  for (std::optional<Deadline> for_splash;; desktop->WaitForChange(deadline)) {
    PC_ASSIGN_OR_RETURN(const WindowState top,
                        AwaitWindow(*desktop, {MayBeMain, "appeared", program, false}, deadline));
    PC_RETURN_IF_ERROR(desktop->FinishAction(top.handle, deadline));
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows, ListWindows(*desktop, *program));
    bool in_progress = false;
    for (auto window = windows.rbegin(); window != windows.rend(); ++window) {
      if (!MayBeMain(*window)) continue;
      const Purpose purpose = PurposeOf(desktop, *window);
      if (purpose == Purpose::kWork) return *window;
      in_progress |= purpose == Purpose::kProgress;
    }
    if (!for_splash || in_progress || IsBusy(top.process_id)) for_splash.emplace(kLongestSplash);
    if (for_splash->expired() || deadline.remaining() < kMinimumTimeout) return top;
  }
}

// A large program shows its window while it still loads, and drops the keys that come meanwhile. It
// loads in bursts, so the longer its start has taken, the longer it must rest. A game, which has no
// tree, never rests.
absl::Status AwaitEndOfLoading(const WindowRef& window, const RunningProgram& program,
                               const Deadline& deadline) {
  constexpr Millis kQuickStart{500};
  constexpr Millis kLongestLoading{3000};
  PC_ASSIGN_OR_RETURN(Platform * platform, window.desktop->platform());
  const auto start = std::chrono::ceil<Millis>(Clock::now() - program.started);
  if (kOnWindows || start < kQuickStart || platform->accessibility->CountsFrames(window.process_id))
    return absl::OkStatus();
  const Millis rest = std::min((start - kQuickStart) / 3, Millis(300));
  const Deadline limit = deadline.AtMost(
      platform->accessibility->HasTree(window.process_id) ? kLongestLoading : kQuickStart);
  for (Deadline rested(rest); !rested.expired() && !limit.expired();
       std::this_thread::sleep_for(Millis(2))) {
    if (IsBusy(window.process_id)) rested = Deadline(rest);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<WindowRef> AwaitMainWindow(const std::shared_ptr<DesktopDriver>& desktop,
                                          const std::shared_ptr<RunningProgram>& program,
                                          const Deadline& deadline,
                                          const std::optional<WindowSearch>& wanted) {
  while (true) {
    PC_ASSIGN_OR_RETURN(const WindowState first,
                        wanted ? AwaitWindow(*desktop, *wanted, deadline)
                               : AwaitWindowForWork(desktop, program, deadline));
    const WindowRef window = RefTo(desktop, first);
    if (wanted) PC_RETURN_IF_ERROR(desktop->FinishAction(window.handle, deadline));
    PC_RETURN_IF_ERROR(AwaitEndOfLoading(window, *program, deadline));
    desktop->RunWindowHandlers();
    PC_ASSIGN_OR_RETURN(const WindowState state, StateOf(window));
    if (state.closed) continue;
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> dialogs, DialogsOf(window));
    if (state.minimized || !dialogs.empty()) return window;
    // A dialog that opens at this moment may take the keyboard focus, which is not an error.
    const absl::Status activated = Activate(window, deadline);
    if (activated.ok() || CodeOf(activated) == ErrorCode::kElementNotReady) return window;
    if (CodeOf(activated) != ErrorCode::kInvalidWindowHandle || deadline.expired())
      return activated;
  }
}

}  // namespace panecheck::internal
