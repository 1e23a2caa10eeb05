#include "panecheck/app.h"

#include "matchers/desktop/handles.h"
#include "src/driver/desktop/main_window.h"
#include "src/driver/desktop/program_faults.h"

namespace panecheck {

using internal::Cat;
using internal::Deadline;

int App::process_id() const { return impl_ == nullptr ? 0 : impl_->program->process->pid(); }

Window App::MainWindow(WaitOptions options, SourceLocation where) const {
  const internal::Call call = {"MainWindow", where, internal::LaunchTimeout(options.timeout)};
  return *internal::PerformForValue(call, [&](const Deadline& deadline) -> absl::StatusOr<Window> {
    if (impl_ == nullptr) return internal::EmptyHandle("App");
    PC_ASSIGN_OR_RETURN(auto window, AwaitMainWindow(impl_->desktop, impl_->program, deadline));
    return internal::MakeMainWindow(std::move(window));
  });
}

Reading<std::vector<Window>> App::Windows(const WindowMatcher& matcher,
                                          SourceLocation where) const {
  const internal::AppRef app = impl_ ? *impl_ : internal::AppRef{};
  return internal::ReadWindows(app.desktop, app.program, matcher, where);
}

Window App::WaitForWindow(const WindowMatcher& matcher, WaitOptions options,
                          SourceLocation where) const {
  const internal::AppRef app = impl_ ? *impl_ : internal::AppRef{};
  return internal::WaitForWindow(app.desktop, app.program, matcher,
                                 internal::LaunchTimeout(options.timeout), where);
}

std::string App::Output() const {
  return impl_ == nullptr ? "" : impl_->program->process->Output();
}

Reading<bool> App::Running(SourceLocation where) const {
  return internal::Read("Running", where, {}, [&](const Deadline&) -> absl::StatusOr<bool> {
    if (impl_ == nullptr) return internal::EmptyHandle("App");
    return !impl_->program->process->finished();
  });
}

Reading<ExitStatus> App::WaitForExit(WaitOptions options, SourceLocation where) const {
  return internal::PerformForValue(
      {"WaitForExit", where, options.timeout},
      [&](const Deadline& deadline) -> absl::StatusOr<ExitStatus> {
        if (impl_ == nullptr) return internal::EmptyHandle("App");
        internal::Process& process = *impl_->program->process;
        if (const std::optional<ExitStatus> status = AwaitExit(*impl_->program, deadline))
          return *status;
        return internal::Error(ErrorCode::kTimeout,
                               Cat(process.name(), " is still running (", deadline.Waited(), ").",
                                   process.LastOutput()));
      });
}

void App::Terminate(WaitOptions options, SourceLocation where) const {
  const internal::Call call = {"Terminate", where,
                               options.timeout.value_or(internal::kShutdownTimeout),
                               internal::CallKind::kCleanUp};
  internal::Perform(call, [&](const Deadline& deadline) {
    if (impl_ == nullptr) return internal::EmptyHandle("App");
    NoteAskedToEnd(*impl_->program);
    impl_->program->process->End(deadline.remaining());
    // Wait, so that the program's windows are gone from the window list.
    impl_->desktop->FinishAction(0, deadline).IgnoreError();
    return absl::OkStatus();
  });
}

}  // namespace panecheck
