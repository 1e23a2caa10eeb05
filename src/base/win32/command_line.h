// Windows passes one line of text to a program, which splits it into arguments itself.

#ifndef PANECHECK_SRC_BASE_WIN32_COMMAND_LINE_H_
#define PANECHECK_SRC_BASE_WIN32_COMMAND_LINE_H_

#include <string>
#include <vector>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal::win32 {

struct CommandLine {
  Path program;  // For a batch file, cmd.exe.
  std::string line;
};

// Builds a command line that gives the program exactly these arguments. For a batch file, a quote,
// percent sign or line end in an argument is an error, because cmd.exe cannot escape them.
absl::StatusOr<CommandLine> CommandLineFor(const Path& program,
                                           const std::vector<std::string>& arguments);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_COMMAND_LINE_H_
