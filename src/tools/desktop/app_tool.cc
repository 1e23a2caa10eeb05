#include "src/driver/desktop/main_window.h"
#include "src/tools/desktop/desktop_call.h"

namespace panecheck::internal::tools {
namespace {

// If the program handed over to an instance that was already running, and that instance opens no
// new window, returns the instance's existing window.
std::optional<WindowState> WindowOfRunningInstance(DesktopDriver& desktop, RunningProgram& program,
                                                   const Deadline& deadline) {
  constexpr Millis kTimeToOpen{1000};
  const std::optional<ExitStatus> exit = program.process->exit_status();
  if (!exit || exit->code != 0) return std::nullopt;
  for (const WindowState& window : program.windows_before) {
    const auto owner = desktop.ProgramOf(window.process_id);
    if (owner == nullptr || owner->process->name() != program.process->name() ||
        window.kind == WindowKind::kDialog)
      continue;
    WaitUntilIdle(window.process_id, deadline);
    const absl::Status opened = Retry(desktop, deadline.AtMost(kTimeToOpen), [&](bool) {
      PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows, ListWindows(desktop, program));
      return windows.empty() ? Error(ErrorCode::kWindowNotFound, "") : absl::OkStatus();
    });
    return opened.ok() ? std::nullopt : std::optional(window);
  }
  return std::nullopt;
}

absl::Status Launch(DesktopCall& call) {
  PC_ASSIGN_OR_RETURN(std::vector<std::string> command,
                      call.context().CommandFor(call.Text("programPath")));
  const std::optional<std::vector<std::string>> words = SplitWords(call.Text("arguments"));
  if (!words) return Invalid("A quote in `arguments` is not closed.");
  command.insert(command.end(), words->begin(), words->end());
  LaunchOptions options;
  options.working_folder = ReplaceAll(call.Text("workingDirectory"), "\\", "/");
  // Start in the output folder, so that relative paths find the files that other tools wrote.
  if (const Path& output = call.context().output_folder();
      !call.Has("workingDirectory") && IsFolder(output))
    options.working_folder = output;
  PC_ASSIGN_OR_RETURN(const auto program, call.desktop().Start(command, options));
  program->started_by_tool = true;
  if (!call.Flag("waitForWindow", true)) {
    call.result["pid"] = program->process->pid();
    return absl::OkStatus();
  }
  const Deadline deadline = call.Wait(3);
  std::optional<WindowState> existing;
  const absl::Status appeared = call.Until(deadline, [&](bool last) {
    existing = last ? std::nullopt : WindowOfRunningInstance(call.desktop(), *program, deadline);
    if (existing) return absl::OkStatus();
    const auto is_shown = [](const WindowState& window) {
      return window.visible && window.kind != WindowKind::kSplash;
    };
    return AwaitWindow(call.desktop(), {is_shown, "appeared", program, false, !last},
                       last ? deadline : Deadline(Millis(0)))
        .status();
  });
  if (existing) {
    PC_ASSIGN_OR_RETURN(const WindowState now,
                        LiveStateOf(RefTo(call.context().desktop(), *existing)));
    call.result["window"] = call.Describe(now);
    call.hint = "The program was running already, and uses this window.";
    return absl::OkStatus();
  }
  if (CodeOf(appeared) == ErrorCode::kWindowNotFound) {
    call.hint = "It still runs. Wait for it with window_management wait_for.";
    return Error(ErrorCode::kTimeout, MessageOf(appeared));
  }
  if (CodeOf(appeared) == ErrorCode::kProgramExited)
    call.hint = "For a program without a window, pass waitForWindow false.";
  PC_RETURN_IF_ERROR(appeared);
  PC_ASSIGN_OR_RETURN(const WindowRef window,
                      AwaitMainWindow(call.context().desktop(), program,
                                      deadline.AtLeast(call.context().timeout())));
  if (const std::optional<int> monitor = call.context().monitor()) {
    PC_RETURN_IF_ERROR(MoveToMonitor(window, *monitor, call.Wait()));
  }
  PC_ASSIGN_OR_RETURN(const WindowState state, LiveStateOf(window));
  call.result["window"] = call.Describe(state);
  return absl::OkStatus();
}

}  // namespace

DesktopTool AppTool() {
  return {"app",
          "Open (launch, start) a program. Returns its window, whose handle the other tools take.",
          {{"programPath", TextSchema("Name or path, e.g. notepad.exe")},
           {"arguments", TextSchema("No shell; quote words with spaces")},
           {"workingDirectory", TextSchema()},
           {"waitForWindow", FlagSchema("Default true")},
           TimeoutParameter("Default 15000")},
          {{"", Launch, {"programPath"}, {}, "`window`; or only `pid`, if it does not wait"}}};
}

}  // namespace panecheck::internal::tools
