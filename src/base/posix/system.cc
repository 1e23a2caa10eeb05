#include "src/base/system.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <random>
#include <thread>

#include "src/base/environment.h"
#include "src/base/posix/spin_wait.h"
#include "src/base/unique_fd.h"

// POSIX leaves this declaration to the program.
extern "C" char** environ;  // NOLINT(readability-redundant-declaration)

namespace panecheck::internal {

absl::Status SystemError(ErrorCode code, std::string_view what) {
  const std::string cause = std::generic_category().message(errno);
  return Error(code, std::string(what) + ": " + cause + ".");
}

void UseUtf8() {}

std::vector<std::string> Utf8Arguments(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

int OwnProcessId() { return getpid(); }

bool ProcessExists(int pid) { return kill(pid, 0) == 0 || errno == EPERM; }

std::string SignalName(int signal) { return strsignal(signal); }

Path TemporaryFolder() {
  std::error_code error;
  return std::filesystem::temp_directory_path(error);
}

int UsableCores() {
#ifdef CPU_COUNT
  // A container may use fewer cores than the machine has.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

bool ErrorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

std::string GetVariable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

Variables CurrentVariables() {
  Variables variables;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

std::optional<Path> FindProgram(const std::string& name, const std::string& search_path) {
  const std::string folders = search_path.empty() ? "/usr/local/bin:/usr/bin:/bin" : search_path;
  for (const std::string& folder : Split(NamesAPath(name) ? "" : folders, ':')) {
    std::error_code error;
    const Path candidate = std::filesystem::absolute(Path(folder) / name, error);
    if (!error && access(candidate.c_str(), X_OK) == 0 && !IsFolder(candidate)) return candidate;
  }
  return std::nullopt;
}

std::string RandomBytes(size_t count) {
  std::random_device source("/dev/urandom");
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(source());
  return bytes;
}

struct StandardStreams::Native {
  UniqueFd output{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
  SpinWait wait;
};

StandardStreams::StandardStreams() : native_(std::make_unique<Native>()) {
  std::signal(SIGPIPE, SIG_IGN);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

StandardStreams::~StandardStreams() = default;

bool StandardStreams::Read(std::string& input) {
  std::array<char, 1 << 16> bytes;
  pollfd watched = {STDIN_FILENO, POLLIN, 0};
  native_->wait.Poll(&watched, 1, -1);
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count > 0) input.append(bytes.data(), static_cast<size_t>(count));
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

bool StandardStreams::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(native_->output.get(), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<size_t>(written));
    } else if (errno == EAGAIN) {
      std::this_thread::sleep_for(Millis(1));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace panecheck::internal
