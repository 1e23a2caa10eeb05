#include "src/driver/desktop/program_faults.h"

#include <algorithm>

#include "src/base/wait.h"

namespace panecheck::internal {
namespace {

std::optional<ProcessExit> ExitOf(RunningProgram& program, int process_id) {
  for (const ProcessExit& exit : program.process->exits()) {
    if (exit.pid == process_id) return exit;
  }
  return std::nullopt;
}

bool IsMainProcess(const RunningProgram& program, int process_id) {
  const auto owner = program.window_owners.find(process_id);
  return process_id == program.process->pid() ||
         (owner != program.window_owners.end() && owner->second);
}

bool IsFailure(const RunningProgram& program, const ProcessExit& exit) {
  if (IsCrash(exit.status)) return true;
  return exit.status.code != 0 && IsMainProcess(program, exit.pid) &&
         program.asked_to_end.count(exit.pid) == 0 &&
         (program.had_window || !program.started_by_tool);
}

// The first failure is the cause: a wrapper only passes it on. Unreported failures come first.
std::optional<ProcessExit> FirstFailure(RunningProgram& program) {
  std::optional<ProcessExit> reported;
  for (const ProcessExit& exit : program.process->exits()) {
    if (!IsFailure(program, exit)) continue;
    if (program.reported.exits.count(exit.pid) == 0) return exit;
    if (!reported) reported = exit;
  }
  return reported;
}

std::vector<std::string> SanitizerReportOf(RunningProgram& program) {
  std::vector<std::string> report = FindSanitizerReport(SanitizerLogsOf(program));
  // GCC's UBSan ignores log_path when it is combined with another sanitizer.
  return report.empty() ? FindSanitizerReport(program.process->Output()) : report;
}

std::string Indented(const std::string& heading, const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  return Cat("\n  ", heading, ":\n", LastLines(Join(lines, "\n"), lines.size(), "    "));
}

}  // namespace

std::vector<int> RunningWindowOwners(RunningProgram& program) {
  std::vector<int> running;
  for (const auto& [process_id, is_main] : program.window_owners) {
    if (!ExitOf(program, process_id) && program.process->Owns(process_id))
      running.push_back(process_id);
  }
  return running;
}

std::optional<ExitStatus> AwaitExit(RunningProgram& program, const Deadline& deadline) {
  std::optional<ExitStatus> status = program.process->WaitForExit(deadline);
  if (!status) return std::nullopt;
  const auto main_is_running = [&] {
    const std::vector<int> running = RunningWindowOwners(program);
    return std::any_of(running.begin(), running.end(),
                       [&](int process_id) { return IsMainProcess(program, process_id); });
  };
  for (; status->code == 0 && main_is_running(); Polling::WaitForChange(deadline)) {
    if (deadline.expired()) return std::nullopt;
  }
  for (const ProcessExit& exit : program.process->exits()) {
    if (status->code == 0 && IsMainProcess(program, exit.pid)) status = exit.status;
  }
  // A failed status also stands for the crashes that have led to it.
  for (const ProcessExit& exit : program.process->exits()) {
    if (status->code != 0) program.reported.exits.insert(exit.pid);
  }
  return status;
}

bool AwaitFailure(RunningProgram& program, int process_id, const Deadline& deadline) {
  while (!ExitOf(program, process_id) && !program.process->finished() && !deadline.expired())
    Polling::WaitForChange(deadline);
  const std::optional<ProcessExit> exit = ExitOf(program, process_id);
  return exit ? exit->status.code != 0
              : program.process->exit_status().value_or(ExitStatus{0}).code != 0;
}

void NoteAskedToEnd(RunningProgram& program) {
  for (const int process_id : RunningWindowOwners(program)) program.asked_to_end.insert(process_id);
  if (!program.process->exit_status()) program.asked_to_end.insert(program.process->pid());
}

bool HasUnreportedFault(RunningProgram& program) {
  if (program.allow_faults) return false;
  const std::optional<ProcessExit> failure = FirstFailure(program);
  return (failure && program.reported.exits.count(failure->pid) == 0) ||
         (!program.reported.sanitizer && !SanitizerReportOf(program).empty());
}

std::string DescribeEnd(DesktopDriver& desktop, RunningProgram& program) {
  Process& process = *program.process;
  const std::optional<ProcessExit> failure = FirstFailure(program);
  const std::vector<std::string> report = SanitizerReportOf(program);
  std::string text = failure ? Cat(failure->name, " ", failure->status, ".") : "";
  if (!report.empty()) {
    text = "A sanitizer has found an error." + Indented("its report", report);
  } else if (failure) {
    text += process.LastOutput() + Indented("its stack", process.StackOf(failure->pid));
  } else {
    text = process.DescribeExit();
  }
  program.described = {{}, !report.empty()};
  for (const ProcessExit& exit : process.exits()) program.described.exits.insert(exit.pid);
  // A wrapper may still be about to pass the failure on.
  if (failure && failure->pid != process.pid() && program.window_owners.count(process.pid()) == 0)
    program.described.exits.insert(process.pid());
  return program.description = desktop.secrets().Masked(std::move(text));
}

void NoteReported(RunningProgram& program, const std::string& message) {
  if (message.find(program.description) == std::string::npos) return;
  program.reported.sanitizer |= program.described.sanitizer;
  program.reported.exits.insert(program.described.exits.begin(), program.described.exits.end());
}

std::string SanitizerLogsOf(RunningProgram& program) {
  std::set<int> processes = {program.process->pid()};
  for (const auto& [process_id, is_main] : program.window_owners) processes.insert(process_id);
  return ReadSanitizerLogs(program.sanitizer_logs, processes);
}

}  // namespace panecheck::internal
