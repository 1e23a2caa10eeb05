#include "src/driver/desktop/inner_dialogs.h"

#include "src/driver/desktop/window_surface.h"

namespace panecheck::internal {

std::optional<WindowRef> InnerDialogOf(const WindowRef& window) {
  const absl::StatusOr<Platform*> platform = window.desktop->platform();
  const absl::StatusOr<WindowState> state = StateOf(window.Outer());
  if (!platform.ok() || !state.ok() || !state->visible) return std::nullopt;
  const auto source = (*platform)->accessibility->ElementsOf(*state, Deadline(kMinimumTimeout));
  if (!source.ok() || !(*source)->MayHaveInnerDialogs()) return std::nullopt;
  const absl::StatusOr<Tree> tree =
      RootOf(window.Outer()).surface->ReadTree({}, Deadline(kMinimumTimeout));
  const Elements dialogs = tree.ok() ? InnerDialogs(*tree) : Elements();
  if (dialogs.empty() || dialogs.back()->key() == window.inner_key) return std::nullopt;
  return WindowRef{window.desktop, window.handle, window.process_id, dialogs.back()->state.name,
                   dialogs.back()->key()};
}

std::optional<WindowRef> InnerDialogAfterPause(const WindowRef& window, const Deadline& wait) {
  constexpr Millis kPause{200};
  return wait.elapsed() < kPause && !wait.expired() ? std::nullopt : InnerDialogOf(window);
}

absl::StatusOr<WindowState> StateOfInnerDialog(const WindowRef& dialog) {
  const Deadline deadline(kMinimumTimeout);
  PC_ASSIGN_OR_RETURN(WindowState state, StateOf(dialog.Outer()));
  WindowState gone;
  gone.title = dialog.title;
  gone.closed = true;
  if (state.closed) return gone;
  const BoundSelector root = RootOf(dialog);
  const absl::StatusOr<Found> found = Search(root, Scope::kSkipLargeLists, deadline);
  if (!found.ok())
    return StateOf(dialog.Outer()).value_or(gone).closed ? absl::StatusOr<WindowState>(gone)
                                                         : found.status();
  if (found->elements.empty() || !Refresh(*root.surface, found->one(), kBounds, deadline).ok())
    return gone;
  state.title = dialog.title = found->one().state.name;
  state.bounds = found->one().state.bounds;
  state.owner = state.handle;
  state.kind = WindowKind::kDialog;
  state.modal = true;
  state.maximized = false;
  return state;
}

}  // namespace panecheck::internal
