// What holds for the whole test program: its flags and its folders.
#ifndef PANECHECK_MATCHERS_CORE_PROGRAM_H_
#define PANECHECK_MATCHERS_CORE_PROGRAM_H_

#include <functional>
#include <set>
#include <string>

#include "matchers/core/flags.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

struct Program {
  Flags flags;
  ProgramInfo info;
  Path baseline_folder;  // Empty if nobody has named one.
  Path run_folder;
  std::string accept_command;
  std::set<Path> settled_baselines;
};

// Under a `main` that does not call Init, the first use reads the flags.
Program& ThisProgram();

// Runs it once the flags are read, or now if they have been.
void AfterInit(std::function<void()> action);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_PROGRAM_H_
