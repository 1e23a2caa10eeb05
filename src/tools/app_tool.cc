#include "src/tools/call.h"

namespace panecheck::internal::tools {
namespace {

// The window of an instance that was running already, if the program has handed over to it and that
// opens no new one.
std::optional<WindowState> Successor(Session& session, RunningProgram& program,
                                     const Deadline& deadline) {
  constexpr Millis kTimeToOpen{1000};
  const std::optional<ExitStatus> exit = program.process->exit_status();
  if (!exit || exit->code != 0) return std::nullopt;
  for (const WindowState& window : program.windows_before) {
    const auto owner = session.ProgramOf(window.process_id);
    if (owner == nullptr || owner->process->name() != program.process->name() ||
        window.kind == WindowKind::kDialog)
      continue;
    AwaitRest(window.process_id, deadline);
    for (const Deadline calm = deadline.AtMost(kTimeToOpen); !calm.expired();
         session.WaitForEvent(calm)) {
      if (!ListWindows(session, program).value_or(std::vector<WindowState>()).empty())
        return std::nullopt;
    }
    return window;
  }
  return std::nullopt;
}

absl::Status Launch(Call& call) {
  PC_ASSIGN_OR_RETURN(std::vector<std::string> command,
                      call.workplace().CommandFor(call.Text("programPath")));
  const std::optional<std::vector<std::string>> words = SplitWords(call.Text("arguments"));
  if (!words) return Invalid("A quote in `arguments` is not closed.");
  command.insert(command.end(), words->begin(), words->end());
  LaunchOptions options;
  options.working_folder = ReplaceAll(call.Text("workingDirectory"), "\\", "/");
  // So that a relative path names the file that another tool has written under it.
  if (const Path& output = call.workplace().output_folder();
      !call.Has("workingDirectory") && IsFolder(output))
    options.working_folder = output;
  PC_ASSIGN_OR_RETURN(const auto program, call.session().Start(command, options));
  if (!call.Flag("waitForWindow", true)) {
    call.result["pid"] = program->process->pid();
    return absl::OkStatus();
  }
  const Deadline deadline = call.Wait(3);
  std::optional<WindowState> successor;
  const absl::Status appeared = call.Until(deadline, [&](bool last) {
    successor = last ? std::nullopt : Successor(call.session(), *program, deadline);
    if (successor) return absl::OkStatus();
    const auto is_shown = [](const WindowState& window) {
      return window.visible && window.kind != WindowKind::kSplash;
    };
    return AwaitWindow(call.session(), {is_shown, "appeared", program, false, !last},
                       last ? deadline : Deadline(Millis(0)))
        .status();
  });
  if (successor) {
    PC_ASSIGN_OR_RETURN(const WindowState now,
                        LiveStateOf(RefTo(call.workplace().session(), *successor)));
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
                      AwaitMainWindow(call.workplace().session(), program,
                                      deadline.AtLeast(call.workplace().timeout())));
  if (const std::optional<int> monitor = call.workplace().monitor()) {
    PC_RETURN_IF_ERROR(MoveToMonitor(window, *monitor, call.Wait()));
  }
  PC_ASSIGN_OR_RETURN(const WindowState state, LiveStateOf(window));
  call.result["window"] = call.Describe(state);
  return absl::OkStatus();
}

}  // namespace

Definition AppTool() {
  return {"app",
          "Open (launch, start) a program. Returns its window, whose handle the other tools take.",
          {{"programPath", Parameter::kString, "Name or path, e.g. notepad.exe"},
           {"arguments", Parameter::kString, "No shell; quote words with spaces"},
           {"workingDirectory", Parameter::kString},
           {"waitForWindow", Parameter::kBoolean, "Default true"},
           TimeoutParameter("Default 15000")},
          {{"", Launch, {"programPath"}, {}, "`window`; or only `pid`, if it does not wait"}}};
}

}  // namespace panecheck::internal::tools
