// Crashes, exits with an error, and sanitizer reports of a program and its processes.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_PROGRAM_FAULTS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_PROGRAM_FAULTS_H_

#include <optional>
#include <string>
#include <vector>

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

// The processes that have had a window and have not ended.
std::vector<int> RunningWindowOwners(RunningProgram& program);

// The program's status, which then counts as reported. Where a wrapper or a forking parent exits
// with 0, this waits for the processes with windows, and returns the first failure among them.
std::optional<ExitStatus> AwaitExit(RunningProgram& program, const Deadline& deadline);

// Waits until the process has ended, and returns whether it has failed.
bool AwaitFailure(RunningProgram& program, int process_id, const Deadline& deadline);

// From now on, only a crash or a sanitizer report is a fault of the processes that are running.
void NoteAskedToEnd(RunningProgram& program);

bool HasUnreportedFault(RunningProgram& program);

// Describes the program's fault, or else how it has ended.
std::string DescribeEnd(DesktopDriver& desktop, RunningProgram& program);

// If `message` has that description, the fault counts as reported. An error does not count by
// itself, because the code that gets it may drop it.
void NoteReported(RunningProgram& program, const std::string& message);

// Everything that the program's sanitizers have written to their logs.
std::string SanitizerLogsOf(RunningProgram& program);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_PROGRAM_FAULTS_H_
