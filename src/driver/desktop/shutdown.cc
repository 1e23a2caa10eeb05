#include "src/driver/desktop/shutdown.h"

#include <algorithm>
#include <thread>

#include "src/driver/desktop/dialogs.h"
#include "src/driver/desktop/error_boxes.h"
#include "src/driver/desktop/program_faults.h"
#include "src/results/subject.h"

namespace panecheck::internal {
namespace {

// How long a program may take to react to a request to close, or to exit after its last window.
constexpr Millis kTimeToReact{2000};
// A busy program gets this long. A leak check with symbols can take many seconds.
constexpr Millis kTimeToWork{30'000};

// From the bottom of the stack to the top.
std::vector<WindowState> OwnedWindows(DesktopDriver& desktop, const RunningProgram& program) {
  std::vector<WindowState> owned;
  for (const WindowState& window : ListWindows(desktop).value_or(owned)) {
    if (desktop.ProgramOf(window.process_id).get() == &program) owned.push_back(window);
  }
  return owned;
}

absl::Status UnreportedFault(DesktopDriver& desktop, RunningProgram& program, const char* when) {
  if (!HasUnreportedFault(program)) return absl::OkStatus();
  if (const absl::Status health = desktop.Health(); !health.ok()) return health;
  const std::string text = ReportEnd(desktop, program);
  return Error(ErrorCode::kProgramExited, Cat("The program failed ", when, ".\n  ", text),
               {Hint::kCppOnly,
                program.reported.sanitizer || !program.asked_to_end.empty()
                    ? "If that is a known fault, launch it with {.allow_faults = true}."
                    : "If that is what the test is about, use Start and check WaitForExit()."});
}

// The functions that read windows report a crash in their errors. These callers drop such errors.
class KeepUnreported {
 public:
  explicit KeepUnreported(RunningProgram& program) : program_(program), before_(program.reported) {}
  KeepUnreported(const KeepUnreported&) = delete;
  KeepUnreported& operator=(const KeepUnreported&) = delete;
  ~KeepUnreported() { program_.reported = std::move(before_); }

 private:
  RunningProgram& program_;
  RunningProgram::Reported before_;
};

absl::Status CheckWindows(const std::shared_ptr<DesktopDriver>& desktop, RunningProgram& program,
                          Millis timeout) {
  const KeepUnreported keep(program);
  std::set<int> asked;
  for (const WindowState& window : OwnedWindows(*desktop, program)) {
    if (!window.visible || !asked.insert(window.process_id).second) continue;
    const absl::Status status =
        desktop->CatchUp(window.handle, window.process_id, Deadline(timeout));
    if (CodeOf(status) != ErrorCode::kNotResponding) continue;
    return Error(ErrorCode::kNotResponding,
                 Cat("The program has hung at the end of the test.\n  ", MessageOf(status),
                     program.process->LastOutput()),
                 "If it is only busy, let the test wait for the result of its work.");
  }
  for (const WindowState& window : OwnedWindows(*desktop, program)) {
    if (!window.visible || window.kind != WindowKind::kDialog ||
        !desktop->seen_windows().insert(window.handle).second)
      continue;
    const std::optional<std::string> text = TextOfErrorBox(RefTo(desktop, window));
    if (!text) continue;
    return Error(ErrorCode::kMismatch,
                 Cat("The program shows an error box that the test has not looked at.\n  title: ",
                     Quote(window.title), "\n  text:  ", Quote(*text, 1000)),
                 "If the error is expected, assert on that dialog.");
  }
  return absl::OkStatus();
}

// Closes the topmost window, and answers the prompts that this opens. Returns whether it closed.
bool CloseTopWindow(const std::shared_ptr<DesktopDriver>& desktop, const RunningProgram& program,
                    const std::vector<WindowState>& before) {
  constexpr int kMostPrompts = 50;
  const auto is_among = [](const WindowState& window, const std::vector<WindowState>& others) {
    return std::any_of(others.begin(), others.end(),
                       [&](const WindowState& other) { return other.handle == window.handle; });
  };
  Platform& platform = **desktop->platform();
  platform.windows->Request(before.back().handle, WindowCommand::kClose).IgnoreError();
  std::vector<WindowState> known = before;
  for (int prompts = 0; prompts < kMostPrompts; ++prompts) {
    const auto prompt = Retry(
        *desktop, Deadline(kTimeToReact), [&](bool) -> absl::StatusOr<std::optional<WindowState>> {
          const std::vector<WindowState> now = OwnedWindows(*desktop, program);
          if (!is_among(before.back(), now)) return std::nullopt;
          // A later prompt may get the handle of one that has closed.
          known.erase(std::remove_if(known.begin(), known.end(),
                                     [&](auto& it) { return !is_among(it, now); }),
                      known.end());
          if (now.back().visible && !is_among(now.back(), known)) return now.back();
          return Error(ErrorCode::kTimeout, "");
        });
    if (!prompt.ok() || !*prompt) return prompt.ok();
    known.push_back(**prompt);
    if (!AgreeToQuit(RefTo(desktop, **prompt), Deadline(kTimeToReact)).value_or(true)) return false;
  }
  return false;
}

// Returns whether all windows have closed.
bool CloseWindows(const std::shared_ptr<DesktopDriver>& desktop, RunningProgram& program) {
  constexpr int kMostWindows = 100;
  const KeepUnreported keep(program);
  for (int closed = 0; closed < kMostWindows; ++closed) {
    const std::vector<WindowState> windows = OwnedWindows(*desktop, program);
    if (windows.empty()) return true;
    NoteAskedToEnd(program);
    if (!CloseTopWindow(desktop, program, windows)) return false;
  }
  return false;
}

void AwaitWindowOwners(RunningProgram& program) {
  const auto await = [&](const Deadline& deadline) {
    while (!RunningWindowOwners(program).empty() && !deadline.expired()) {
      WaitUntilReadable({program.process->event_fd()}, deadline.AtMost(Millis(10)));
    }
  };
  await(Deadline(kTimeToReact));
  for (const int process_id : RunningWindowOwners(program)) {
    WaitUntilIdle(process_id, Deadline(kTimeToWork));
    await(Deadline(Millis(100)));
  }
}

}  // namespace

absl::Status CheckProgram(const std::shared_ptr<DesktopDriver>& desktop, RunningProgram& program,
                          std::optional<Millis> timeout) {
  if (program.allow_faults) return absl::OkStatus();
  if (program.started_by_tool) {
    program.reported.sanitizer = false;
    for (const ProcessExit& exit : program.process->exits()) {
      if (IsCrash(exit.status)) program.reported.exits.erase(exit.pid);
    }
  }
  absl::Status windows;
  if (!program.process->finished() && program.had_window && timeout) {
    std::this_thread::sleep_until(desktop->last_action() + kSteadyTime);
    windows = CheckWindows(desktop, program, *timeout);
  }
  PC_RETURN_IF_ERROR(UnreportedFault(*desktop, program, "during the test"));
  return windows;
}

absl::Status EndProgram(const std::shared_ptr<DesktopDriver>& desktop, RunningProgram& program) {
  Process& process = *program.process;
  if (!process.finished() && program.had_window && desktop->started()) {
    // On Windows, Process::End ends the message loop, which needs no prompt.
    const bool closed =
        kOnWindows ? OwnedWindows(*desktop, program).empty() : CloseWindows(desktop, program);
    if (closed) AwaitWindowOwners(program);
    // A wrapper may have work of its own left.
    if (closed && RunningWindowOwners(program).empty()) process.WaitForExit(Deadline(kSteadyTime));
  }
  const char* when = program.asked_to_end.empty() && RunningWindowOwners(program).empty()
                         ? "during the test"
                         : "when it was closed at the end of the test";
  NoteAskedToEnd(program);
  process.End(kOnWindows ? kTimeToReact : kShutdownTimeout);
  return UnreportedFault(*desktop, program, when);
}

}  // namespace panecheck::internal
