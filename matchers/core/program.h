// What holds for the whole test program: its flags and its folders.
#ifndef PANECHECK_MATCHERS_CORE_PROGRAM_H_
#define PANECHECK_MATCHERS_CORE_PROGRAM_H_

#include <functional>
#include <set>
#include <string>

#include "src/results/flags.h"
#include "src/results/journal.h"
#include "src/results/test_run.h"

namespace panecheck::internal {

struct Program {
  Flags flags;
  ProgramInfo info;
  Path baseline_folder;  // Empty if nobody has named one.
  std::string accept_command;
  std::unique_ptr<Journal> journal;  // Null unless tests are run.
  std::shared_ptr<std::set<Path>> settled_baselines = std::make_shared<std::set<Path>>();
};

// Under a `main` that does not call Init, the first use reads the flags.
Program& ThisProgram();

// It is made on first use.
const Path& RunFolder();
RunOptions OptionsOfThisRun();
// The command that makes the report of this run.
std::string ReportCommand();

// Runs it once the flags are read, or now if they have been.
void AfterInit(std::function<void()> action);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_PROGRAM_H_
