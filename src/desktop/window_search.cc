// The part of windows.h that looks.

#include <algorithm>

#include "src/base/rects.h"
#include "src/desktop/hand_over.h"
#include "src/desktop/windows.h"

namespace panecheck::internal {
namespace {

std::string Listing(const std::vector<WindowState>& windows) {
  std::string text;
  for (const WindowState& window : windows) text += Cat("\n    ", window);
  return text;
}

absl::Status Ended(Session& session, RunningProgram& program, const std::string& consequence) {
  program.end_noticed = true;
  PC_RETURN_IF_ERROR(session.Health());
  return Error(ErrorCode::kProgramExited, Cat(consequence, ": ", program.process->Obituary()));
}

// A program that has failed is the likeliest reason why a window is missing.
std::string UnnoticedFailures(Session& session) {
  std::string text;
  for (const auto& program : session.programs()) {
    const std::optional<ExitStatus> status = program->process->exit_status();
    if (status && status->code != 0 && !program->end_noticed)
      text += "\n  " + program->process->Obituary();
  }
  return text;
}

absl::Status NoSuchWindow(Session& session, const WindowSearch& search,
                          const std::vector<WindowState>& windows, const Deadline& deadline) {
  const std::string whose = search.program ? " of " + search.program->process->name() : "";
  std::string text = Cat("No window", whose, " ", search.wanted, " (", deadline.Waited(), ").");
  if (!windows.empty()) text += Cat("\n  windows", whose, ":", Listing(windows));
  if (search.program == nullptr)
    return Error(ErrorCode::kWindowNotFound, text + UnnoticedFailures(session));
  return Error(ErrorCode::kWindowNotFound, text + search.program->process->LastOutput(),
               windows.empty()
                   ? "If the program is only slow, pass a longer .timeout. If it has no "
                     "window, or passes its work to an instance that runs already, use Start in "
                     "place of Launch."
                   : "");
}

}  // namespace

WindowRef RefTo(const std::shared_ptr<Session>& session, const WindowState& state) {
  session->ProgramOf(state.process_id);  // While the process is there to be traced.
  return {session, state.handle, state.process_id, state.title};
}

absl::StatusOr<std::vector<WindowState>> ListWindows(Session& session) {
  PC_ASSIGN_OR_RETURN(Platform * platform, session.platform());
  PC_ASSIGN_OR_RETURN(std::vector<WindowState> windows, platform->Windows());
  PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, platform->Monitors());
  for (WindowState& window : windows) {
    int64_t most = 0;
    for (const Monitor& monitor : monitors) {
      const int64_t shown = PixelCount(Intersection(monitor.bounds, window.bounds).size());
      if (shown > most) std::tie(most, window.monitor) = std::pair(shown, monitor.index);
    }
  }
  return windows;
}

absl::StatusOr<std::vector<WindowState>> ListWindows(Session& session, RunningProgram& program) {
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> all, ListWindows(session));
  return WindowsOf(session, program, all);
}

absl::StatusOr<WindowState> StateOf(const WindowRef& window) {
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows, ListWindows(*window.session));
  for (const WindowState& state : windows) {
    if (state.handle != window.handle || state.process_id != window.process_id) continue;
    window.title = state.title;
    return state;
  }
  WindowState gone;
  gone.handle = window.handle;
  gone.title = window.title;
  gone.closed = true;
  return gone;
}

absl::StatusOr<WindowState> LiveStateOf(const WindowRef& window) {
  PC_ASSIGN_OR_RETURN(WindowState state, StateOf(window));
  if (!state.closed) return state;
  const std::string gone = Cat("The ", window.Name(), " is gone");
  const auto program = window.session->ProgramOf(window.process_id);
  // A program's windows go a moment before its exit status arrives.
  const auto exit = program ? program->process->WaitForExit(Deadline(Millis(250))) : std::nullopt;
  if (exit && exit->code != 0) return Ended(*window.session, *program, gone);
  PC_RETURN_IF_ERROR(window.session->Health());
  return Error(ErrorCode::kInvalidWindowHandle,
               exit && program->process->finished() ? Cat(gone, ": ", program->process->Obituary())
                                                    : gone + ": it has been closed.",
               "To assert that, use EXPECT_WINDOW_STATE(window, pc::Closed()).");
}

absl::StatusOr<WindowState> ShownStateOf(const WindowRef& window) {
  PC_ASSIGN_OR_RETURN(WindowState state, LiveStateOf(window));
  if (state.visible) return state;
  return Error(ErrorCode::kWindowMinimized,
               Cat("The ", window.Name(), state.minimized ? " is minimized." : " is not shown."),
               "Call Restore() or Activate() on it first.");
}

absl::StatusOr<WindowState> AwaitWindow(Session& session, const WindowSearch& search,
                                        const Deadline& deadline) {
  RunningProgram* program = search.program.get();
  for (;; session.WaitForEvent(deadline)) {
    const bool last = deadline.expired();
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows,
                        program ? ListWindows(session, *program) : ListWindows(session));
    std::vector<WindowState> found;
    std::copy_if(windows.begin(), windows.end(), std::back_inserter(found), search.accepts);
    if (found.size() == 1 || (!found.empty() && !search.must_be_unique)) return found.back();
    if (program != nullptr && program->process->finished() &&
        !MayHaveHandedOver(session, *program)) {
      return Ended(session, *program, "No window " + search.wanted);
    }
    if (!last) continue;
    PC_RETURN_IF_ERROR(session.Health());
    // A search that does not wait leaves the verdict on a launcher to a later one.
    if (program != nullptr && program->process->finished() && !program->had_window && kOnWindows &&
        !search.is_early_look) {
      return Ended(session, *program,
                   Cat("No window ", search.wanted, " (", deadline.Waited(), ")"));
    }
    if (found.empty()) return NoSuchWindow(session, search, windows, deadline);
    return Error(
        ErrorCode::kMultipleMatches,
        Cat("More than one window ", search.wanted, " (", deadline.Waited(), "):", Listing(found)),
        "Narrow the matcher, or pick one from Windows().");
  }
}

absl::StatusOr<WindowRef> AwaitMainWindow(const std::shared_ptr<Session>& session,
                                          const std::shared_ptr<RunningProgram>& program,
                                          const Deadline& deadline) {
  const auto is_main = [](const WindowState& state) {
    return (state.visible || state.minimized) && state.owner == 0 &&
           (state.kind == WindowKind::kNormal || state.kind == WindowKind::kDialog);
  };
  while (true) {
    PC_ASSIGN_OR_RETURN(const WindowState first,
                        AwaitWindow(*session, {is_main, "appeared", program, false}, deadline));
    const WindowRef window = RefTo(session, first);
    PC_RETURN_IF_ERROR(session->FinishAction(window.handle, deadline));
    PC_ASSIGN_OR_RETURN(const WindowState state, StateOf(window));
    if (state.closed) continue;
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> dialogs, DialogsOf(window));
    if (state.minimized || !dialogs.empty()) return window;
    // A dialog that opens at this moment may take the keyboard; that is no reason to fail.
    const absl::Status activated = Activate(window, deadline);
    if (activated.ok() || CodeOf(activated) == ErrorCode::kElementNotReady) return window;
    return activated;
  }
}

absl::StatusOr<std::vector<WindowState>> DialogsOf(const WindowRef& window) {
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows, ListWindows(*window.session));
  std::vector<WindowHandle> family = {window.handle};
  const auto in_family = [&](WindowHandle handle) {
    return std::find(family.begin(), family.end(), handle) != family.end();
  };
  std::vector<WindowState> dialogs;
  for (const WindowState& state : windows) {  // A dialog is always stacked above its owner.
    const bool ownerless = state.owner == 0 && state.kind == WindowKind::kDialog &&
                           state.process_id == window.process_id && state.modal;
    if (state.handle == window.handle) dialogs.clear();
    if (state.handle == window.handle || !(in_family(state.owner) || ownerless)) continue;
    family.push_back(state.handle);
    dialogs.push_back(state);
  }
  return dialogs;
}

absl::StatusOr<WindowRef> AwaitDialog(const WindowRef& window, const Deadline& deadline) {
  for (;; window.session->WaitForEvent(deadline)) {
    const bool last = deadline.expired();
    PC_RETURN_IF_ERROR(LiveStateOf(window).status());
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> dialogs, DialogsOf(window));
    if (!dialogs.empty() && dialogs.back().visible) {
      const WindowRef dialog = RefTo(window.session, dialogs.back());
      PC_RETURN_IF_ERROR(window.session->FinishAction(dialog.handle, deadline));
      PC_ASSIGN_OR_RETURN(const WindowState state, StateOf(dialog));
      if (!state.closed) return dialog;
    }
    if (!last) continue;
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows, ListWindows(*window.session));
    return Error(ErrorCode::kWindowNotFound,
                 Cat("The ", window.Name(), " has no dialog (", deadline.Waited(),
                     ").\n  windows:", Listing(windows)),
                 windows.size() > 1 ? "For a window that has no owner, use WaitForWindow." : "");
  }
}

}  // namespace panecheck::internal
