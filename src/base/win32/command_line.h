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

// The line from which the program gets exactly these arguments. cmd.exe has no way to take a quote,
// a percent sign or a line end as mere text, so a batch file is refused those.
absl::StatusOr<CommandLine> CommandLineFor(const Path& program,
                                           const std::vector<std::string>& arguments);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_COMMAND_LINE_H_
