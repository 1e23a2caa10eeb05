#include "src/base/linux/supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <string_view>

namespace panecheck::internal {
namespace {

constexpr int kFirstPassedFd = 3;

// Calls `visit` for each entry of `folder` whose name is a number. opendir would allocate.
template <typename Visit>
void ForEachNumber(int folder, Visit visit) {
  alignas(dirent64) std::array<char, 8192> entries;
  while (true) {
    const auto size = syscall(SYS_getdents64, folder, entries.data(), entries.size());
    if (size <= 0) return;
    for (ptrdiff_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      const std::string_view name = entry->d_name;
      int number = -1;
      std::from_chars(name.data(), name.data() + name.size(), number);
      if (number >= 0) visit(number);
      at += entry->d_reclen;
    }
  }
}

// Renumbers the descriptors that we need as 3, 4 and so on. Closes all others, because ctest waits
// for every process that holds its pipes open.
void KeepOnlyOwnFds(SupervisorPlan& plan) {
  std::array<int*, SupervisorPlan::kMostPassedFds + 2> kept = {};
  size_t count = 0;
  for (; count < plan.passed_count; ++count) kept[count] = &plan.passed_fds[count];
  kept[count++] = &plan.channel_fd;
  if (plan.lease_fd >= 0) kept[count++] = &plan.lease_fd;

  const int end = kFirstPassedFd + static_cast<int>(count);
  for (size_t i = 0; i < count; ++i) *kept[i] = fcntl(*kept[i], F_DUPFD, end);
  for (size_t i = 0; i < count; ++i) {
    const int flags = i < plan.passed_count ? 0 : O_CLOEXEC;
    *kept[i] = dup3(*kept[i], kFirstPassedFd + static_cast<int>(i), flags);
  }
  const int null = open("/dev/null", O_RDWR);
  for (int fd = 0; fd < kFirstPassedFd; ++fd) dup2(null, fd);
  CloseFdsFrom(end);
}

[[noreturn]] void BecomeProgram(const SupervisorPlan& plan, int output_fd, int errno_fd) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(output_fd, STDOUT_FILENO);
  dup2(output_fd, STDERR_FILENO);
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO}) {
    const int place = plan.standard_fds[static_cast<size_t>(fd)];
    if (place < 0) continue;
    dup2(kFirstPassedFd + place, fd);
    close(kFirstPassedFd + place);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (plan.working_folder == nullptr || chdir(plan.working_folder) == 0) {
    execve(plan.program, plan.arguments, plan.environment);
  }
  const int cause = errno;
  _exit(write(errno_fd, &cause, sizeof cause) > 0 ? 127 : 126);
}

class Supervisor {
 public:
  explicit Supervisor(const SupervisorPlan& plan) : plan_(plan) {}

  void Run() {
    // Watch the owner too: a death test's child can keep the channel open after the owner exits.
    const auto owner_fd = static_cast<int>(syscall(SYS_pidfd_open, plan_.owner, 0));
    sigset_t watched;
    sigemptyset(&watched);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&watched, signal);
    const int signal_fd = signalfd(-1, &watched, SFD_CLOEXEC);
    if (getppid() != plan_.owner || !StartProgram()) return;

    while (Reap(WNOHANG)) {
      std::array<pollfd, 4> fds = {{{owner_fd, POLLIN, 0},
                                    {plan_.channel_fd, POLLIN, 0},
                                    {signal_fd, POLLIN, 0},
                                    {output_fd_, POLLIN, 0}}};
      poll(fds.data(), fds.size(), -1);
      if (fds[3].revents != 0) CollectOutput();
      if (fds[0].revents != 0 || (fds[1].revents != 0 && !HandleCommand()) ||
          (fds[2].revents != 0 && NextSignal(signal_fd) != SIGCHLD)) {
        KillDescendants();
      }
    }
    CollectOutput();
  }

 private:
  static int NextSignal(int signal_fd) {
    signalfd_siginfo info = {};
    return read(signal_fd, &info, sizeof info) > 0 ? static_cast<int>(info.ssi_signo) : SIGCHLD;
  }

  void Report(SupervisorReport::Kind kind, int value) const {
    const SupervisorReport report = {kind, value};
    send(plan_.channel_fd, &report, sizeof report, MSG_NOSIGNAL);
  }

  bool StartProgram() {
    std::array<int, 2> output = {};
    std::array<int, 2> failure = {};
    if (pipe2(output.data(), O_CLOEXEC) == 0 && pipe2(failure.data(), O_CLOEXEC) == 0) {
      // Raw clone skips fork handlers, which could wait for a lock held by a thread of the parent.
      program_ = static_cast<int>(syscall(SYS_clone, SIGCHLD, nullptr, nullptr, nullptr, nullptr));
    }
    if (program_ == 0) BecomeProgram(plan_, output[1], failure[1]);
    int cause = errno;
    if (program_ > 0) {
      close(output[1]);
      close(failure[1]);
      for (size_t i = 0; i < plan_.passed_count; ++i) close(plan_.passed_fds[i]);
      if (read(failure[0], &cause, sizeof cause) <= 0) {
        output_fd_ = output[0];
        fcntl(output_fd_, F_SETFL, O_NONBLOCK);
        Report(SupervisorReport::kStarted, program_);
        return true;
      }
      waitpid(program_, nullptr, 0);
    }
    Report(SupervisorReport::kStartFailed, cause);
    return false;
  }

  // Handles one command from the owner. Returns false if all processes must be killed.
  bool HandleCommand() const {
    char command = kKill;
    if (read(plan_.channel_fd, &command, 1) != 1 || command != kTerminate) return false;
    SignalChildren(SIGTERM);
    SignalChildren(SIGCONT);
    return true;
  }

  // Signals each child and the process group that it leads. This is safe because the pid of an
  // unreaped child cannot be reused by another process.
  void SignalChildren(int signal) const {
    if (!program_reaped_) {
      if (kill(-program_, signal) != 0 || signal == SIGKILL) kill(program_, signal);
      return;
    }
    const int proc = open("/proc", O_RDONLY | O_DIRECTORY);
    const int self = getpid();
    ForEachNumber(proc, [&](int pid) {
      if (ParentOf(pid) == self && kill(-pid, signal) != 0) kill(pid, signal);
    });
    close(proc);
  }

  // The children of a killed process become our children, so repeat until none is left.
  void KillDescendants() {
    do {
      SignalChildren(SIGKILL);
    } while (Reap(0));
  }

  // Reaps exited children. Without WNOHANG, waits for one. Returns whether any child is left.
  bool Reap(int flags) {
    while (true) {
      int status = 0;
      const int pid = waitpid(-1, &status, flags);
      if (pid <= 0) return pid == 0;
      flags = WNOHANG;
      if (pid != program_ || program_reaped_) continue;
      program_reaped_ = true;
      CollectOutput();
      Report(SupervisorReport::kExited, status);
    }
  }

  // Limits the number of reads, so that endless output cannot block the supervisor's other work.
  void CollectOutput() {
    OutputRing& ring = *plan_.output;
    for (int round = 0; round < 32 && output_fd_ >= 0; ++round) {
      const size_t at = ring.written % OutputRing::kSize;
      const ssize_t count = read(output_fd_, &ring.bytes[at], OutputRing::kSize - at);
      if (count < 0) return;
      if (count == 0) output_fd_ = -1;
      ring.written += static_cast<uint64_t>(count);
    }
  }

  const SupervisorPlan& plan_;
  int program_ = -1;
  bool program_reaped_ = false;
  int output_fd_ = -1;
};

}  // namespace

void CloseFdsFrom(int first) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
#endif
  const int folder = open("/proc/self/fd", O_RDONLY | O_DIRECTORY);
  ForEachNumber(folder, [&](int fd) {
    if (fd >= first && fd != folder) close(fd);
  });
  close(folder);
}

int ParentOf(int pid, char* state) {
  std::array<char, 32> path = {"/proc/"};
  char* end = std::to_chars(path.data() + 6, path.data() + path.size() - 6, pid).ptr;
  std::memcpy(end, "/stat", 6);
  const int fd = open(path.data(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return 0;
  std::array<char, 128> buffer = {};
  const ssize_t size = read(fd, buffer.data(), buffer.size());
  close(fd);
  // "pid (name) state parent ...", where the name may itself hold brackets.
  const std::string_view line(buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0)));
  const size_t bracket = line.rfind(')');
  if (bracket == std::string_view::npos || bracket + 4 >= line.size()) return 0;
  if (state != nullptr) *state = line[bracket + 2];
  int parent = 0;
  std::from_chars(line.data() + bracket + 4, line.data() + line.size(), parent);
  return parent;
}

void Supervise(SupervisorPlan plan) {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_NAME, "panecheck-guard");
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  KeepOnlyOwnFds(plan);
  Supervisor(plan).Run();
  _exit(0);
}

}  // namespace panecheck::internal
