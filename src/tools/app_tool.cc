#include "src/tools/call.h"

namespace panecheck::internal::tools {
namespace {

absl::Status Launch(Call& call) {
  PC_ASSIGN_OR_RETURN(std::vector<std::string> command,
                      call.workplace().CommandFor(call.Text("programPath")));
  const std::optional<std::vector<std::string>> words = SplitWords(call.Text("arguments"));
  if (!words) return BadArguments("A quote in `arguments` is not closed.");
  command.insert(command.end(), words->begin(), words->end());
  LaunchOptions options;
  options.working_folder = ReplaceAll(call.Text("workingDirectory"), "\\", "/");
  PC_ASSIGN_OR_RETURN(const auto program, call.session().Start(command, options));
  if (!call.Flag("waitForWindow", true)) {
    call.result["pid"] = program->process->pid();
    return absl::OkStatus();
  }
  const Deadline deadline = call.Wait(3);
  const absl::Status appeared = call.Until(deadline, [&](bool last) {
    const auto is_shown = [](const WindowState& window) {
      return window.visible && window.kind != WindowKind::kSplash;
    };
    return AwaitWindow(call.session(), {is_shown, "appeared", program, false},
                       last ? deadline : Deadline(Millis(0)))
        .status();
  });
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
