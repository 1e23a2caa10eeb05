// The `panecheck` that users run. Loading the X11 and D-Bus libraries takes a fifth as long as
// comparing two screenshots, so this program runs only `diff`. `panecheck-full` runs the rest.

#include <unistd.h>

#include <iostream>
#include <string_view>

#include "src/base/process.h"
#include "src/cli/commands.h"

int main(int argc, char** argv) {
  namespace internal = panecheck::internal;
  if (argc > 1 && std::string_view(argv[1]) == "diff") {
    std::vector<std::unique_ptr<internal::cli::Command>> commands;
    commands.push_back(internal::cli::MakeDiffCommand());
    return internal::cli::RunCommandLine(commands, argc, argv);
  }
  // `panecheck-full` is next to this program in a build tree, and in libexec once installed.
  const internal::Path folder = internal::OwnProgram().parent_path();
  const internal::Path installed =
      (folder / PANECHECK_COMPANION_FOLDER / "panecheck-full").lexically_normal();
  execv((folder / "panecheck-full").c_str(), argv);
  execv(installed.c_str(), argv);
  const absl::Status error = internal::SystemError(panecheck::ErrorCode::kNotInstalled,
                                                   "Cannot run " + installed.string());
  std::cerr << "panecheck: " << internal::Explain(error) << " It is installed with this program.\n";
  return 2;
}
