#include "src/base/filter_program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "src/base/posix/exec_arguments.h"
#include "src/base/system.h"
#include "src/base/system_files.h"

namespace panecheck::internal {
namespace {

// The file has no name, so nothing is left on the disk however this process ends.
absl::StatusOr<UniqueFd> AnonymousFileWith(std::string_view bytes) {
  std::string name = (TemporaryFolder() / "panecheck-XXXXXX").string();
  UniqueFd file(mkostemp(name.data(), O_CLOEXEC));
  if (!file.valid() || unlink(name.c_str()) != 0 || !WriteAll(file, bytes) ||
      lseek(file.get(), 0, SEEK_SET) != 0) {
    return SystemError(ErrorCode::kFileError, "Cannot write the temporary file " + name);
  }
  return file;
}

absl::StatusOr<std::string> ReadPrinted(const UniqueFd& file, const FilterCall& call) {
  const auto size = static_cast<size_t>(lseek(file.get(), 0, SEEK_END));
  if (size > call.output_limit) {
    return Error(ErrorCode::kLimitReached,
                 Cat(call.command[0], " printed more than ", call.output_limit >> 20, " MiB."));
  }
  std::string text(size, '\0');
  if (pread(file.get(), text.data(), size, 0) != static_cast<ssize_t>(size)) {
    return SystemError(ErrorCode::kFileError, "Cannot read the output of " + call.command[0]);
  }
  return text;
}

// POSIX has no wait with a timeout, so this polls.
absl::StatusOr<ExitStatus> WaitOrKill(pid_t pid, const std::string& name,
                                      const Deadline& deadline) {
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(pid, &status, WNOHANG)) == 0 && !deadline.expired()) {
    std::this_thread::sleep_for(Millis(2));
  }
  if (ended < 0) return SystemError(ErrorCode::kInternal, "Cannot wait for " + name);
  if (ended == 0) {
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
    return Error(ErrorCode::kTimeout, Cat(name, " did not finish (", deadline.Waited(), ")."));
  }
  return WIFSIGNALED(status) ? ExitStatus{-1, WTERMSIG(status)}
                             : ExitStatus{WEXITSTATUS(status), 0};
}

}  // namespace

absl::StatusOr<FilterResult> RunFilter(const FilterCall& call, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const UniqueFd input, AnonymousFileWith(call.input));
  PC_ASSIGN_OR_RETURN(const UniqueFd output, AnonymousFileWith(""));
  PC_ASSIGN_OR_RETURN(const UniqueFd errors, AnonymousFileWith(""));
  const ExecArguments arguments(call.command, call.environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
  pid_t pid = 0;
  const int cause = posix_spawn(&pid, call.command[0].c_str(), &actions, nullptr, arguments.argv(),
                                arguments.envp());
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    errno = cause;
    return SystemError(ErrorCode::kNotInstalled, "Cannot start " + Quote(call.command[0]));
  }
  FilterResult result;
  PC_ASSIGN_OR_RETURN(result.status, WaitOrKill(pid, call.command[0], deadline));
  PC_ASSIGN_OR_RETURN(result.output, ReadPrinted(output, call));
  PC_ASSIGN_OR_RETURN(result.errors, ReadPrinted(errors, call));
  return result;
}

}  // namespace panecheck::internal
