#include "src/base/process.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <map>
#include <thread>

#include "src/base/linux/descriptors.h"
#include "src/base/linux/supervisor.h"
#include "src/base/posix/exec_arguments.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

// Only a swapping machine or a process stuck in the kernel gets close to this timeout.
constexpr Millis kSupervisorTimeout{30'000};

}  // namespace

struct Process::Native {
  explicit Native(Process& process) : owner(process) {}
  void ReadReports(const Deadline& deadline);

  Process& owner;
  int creator = 0;  // A forked copy of this object, as in a death test, must do nothing.
  int supervisor = 0;
  int start_errno = 0;
  UniqueFd channel;
  OutputRing* output = nullptr;
};

// Waits until the deadline for one report, then reads all reports that have arrived.
void Process::Native::ReadReports(const Deadline& deadline) {
  if (!channel.valid() || getpid() != creator) return;
  WaitUntilReadable({channel.get()}, deadline);
  SupervisorReport report = {};
  ssize_t size = 0;
  while ((size = recv(channel.get(), &report, sizeof report, MSG_DONTWAIT)) > 0) {
    if (report.kind == SupervisorReport::kStarted) owner.pid_ = report.value;
    if (report.kind == SupervisorReport::kStartFailed) start_errno = report.value;
    if (report.kind == SupervisorReport::kExited) {
      owner.exit_status_ = WIFSIGNALED(report.value) ? ExitStatus{-1, WTERMSIG(report.value)}
                                                     : ExitStatus{WEXITSTATUS(report.value), 0};
    }
  }
  // ECONNRESET only means that our last command was not read. More reports may follow.
  if (size < 0 && errno == ECONNRESET) return ReadReports(Deadline(Millis(0)));
  if (size < 0) return;
  channel.Reset();
  while (waitpid(supervisor, nullptr, 0) < 0 && errno == EINTR) {
  }
  // The kernel kills the program if its supervisor was killed.
  if (!owner.exit_status_) owner.exit_status_ = ExitStatus{-1, SIGKILL};
}

Process::Process() : native_(std::make_unique<Native>(*this)) {}

absl::StatusOr<std::unique_ptr<Process>> Process::Start(const ProcessSpec& spec) {
  PC_ASSIGN_OR_RETURN(const Path program, Locate(spec));
  std::vector<std::string> words = spec.command;
  if (NamesAPath(words[0])) words[0] = program.string();
  const ExecArguments arguments(std::move(words), spec.environment);

  std::unique_ptr<Process> process(new Process);
  Native& native = *process->native_;
  process->name_ = program.filename().string();
  native.creator = getpid();
  const std::string what = "Cannot start " + Quote(spec.command[0]);
  void* shared =
      mmap(nullptr, sizeof(OutputRing), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return SystemError(ErrorCode::kInternal, what);
  native.output = static_cast<OutputRing*>(shared);
  PC_ASSIGN_OR_RETURN(auto channel, MakeSocketPair());

  SupervisorPlan plan;
  plan.program = program.c_str();
  plan.arguments = arguments.argv();
  plan.environment = arguments.envp();
  plan.working_folder = spec.working_folder.empty() ? nullptr : spec.working_folder.c_str();
  for (const int fd : spec.passed_fds) plan.passed_fds.at(plan.passed_count++) = fd;
  const auto pass = [&plan](int fd) {
    if (fd < 0) return -1;
    plan.passed_fds.at(plan.passed_count) = fd;
    return static_cast<int>(plan.passed_count++);
  };
  plan.standard_fds = {pass(spec.input_fd), pass(spec.output_fd)};
  plan.channel_fd = channel.second.get();
  plan.lease_fd = spec.lease_fd;
  plan.owner = native.creator;
  plan.output = native.output;

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const int supervisor = fork();
  if (supervisor == 0) Supervise(plan);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (supervisor < 0) return SystemError(ErrorCode::kInternal, what);

  native.supervisor = supervisor;
  native.channel = std::move(channel.first);
  channel.second.Reset();
  native.ReadReports(Deadline(kSupervisorTimeout));
  if (process->pid_ != 0) return process;
  errno = native.start_errno != 0 ? native.start_errno : ETIMEDOUT;
  absl::Status failure = SystemError(ErrorCode::kNotInstalled, what);
  if (native.start_errno != ENOENT && native.start_errno != ENOEXEC) return failure;
  return Error(ErrorCode::kNotInstalled, MessageOf(failure),
               "If it is a script, its first line must name an installed interpreter after #! "
               "and end without a carriage return.");
}

Process::~Process() {
  if (getpid() == native_->creator) End(Millis(0));
  if (native_->output != nullptr) munmap(native_->output, sizeof(OutputRing));
}

std::optional<ExitStatus> Process::WaitForExit(const Deadline& deadline) {
  do {
    native_->ReadReports(exit_status_ ? Deadline(Millis(0)) : deadline);
  } while (!exit_status_ && !deadline.expired());
  return exit_status_;
}

bool Process::finished() {
  native_->ReadReports(Deadline(Millis(0)));
  return !native_->channel.valid();
}

bool Process::Owns(int pid) const {
  if (!native_->channel.valid()) return false;
  while (pid > 1 && pid != native_->supervisor) pid = ParentOf(pid);
  return pid == native_->supervisor;
}

bool Process::Adopt(int /*pid*/) { return false; }

void Process::End(Millis grace) {
  const auto command = [this](char what, Millis wait_limit) {
    if (!native_->channel.valid() || getpid() != native_->creator) return;
    send(native_->channel.get(), &what, 1, MSG_NOSIGNAL);
    for (const Deadline deadline(wait_limit); native_->channel.valid() && !deadline.expired();) {
      native_->ReadReports(deadline);
    }
  };
  if (grace > Millis(0)) command(kTerminate, grace);
  command(kKill, kSupervisorTimeout);
}

std::string Process::Output() const {
  const uint64_t written = native_->output->written;
  const std::string_view ring(native_->output->bytes.data(), OutputRing::kSize);
  const size_t at = written % OutputRing::kSize;
  std::string text(written < OutputRing::kSize ? "" : ring.substr(at));
  return text.append(ring.substr(0, at));
}

int Process::event_fd() const { return native_->channel.get(); }

bool IsCrash(const ExitStatus& status) {
  const auto faults = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
  return std::find(faults.begin(), faults.end(), status.signal) != faults.end();
}

Path OwnProgram() { return Resolved("/proc/self/exe"); }

bool IsBusy(int pid) {
  for (const Path& task : ListFolder(Cat("/proc/", pid, "/task"))) {
    char state = 'S';
    ParentOf(static_cast<int>(std::strtol(task.filename().c_str(), nullptr, 10)), &state);
    if (state == 'R' || state == 'D') return true;
  }
  return false;
}

void WaitUntilIdle(int pid, const Deadline& deadline) {
  std::multimap<int, int> children;
  for (const Path& entry : ListFolder("/proc")) {
    const auto other = static_cast<int>(std::strtol(entry.filename().c_str(), nullptr, 10));
    if (other > 0) children.emplace(ParentOf(other), other);
  }
  std::vector<int> family = {pid};
  for (size_t i = 0; i < family.size(); ++i) {
    for (auto [child, end] = children.equal_range(family[i]); child != end; ++child)
      family.push_back(child->second);
    children.erase(family[i]);
  }
  // The processes are checked one at a time, so a single round can miss a busy process.
  constexpr int kRounds = 3;
  for (int idle_rounds = 0; idle_rounds < kRounds && !deadline.expired();) {
    idle_rounds = std::any_of(family.begin(), family.end(), IsBusy) ? 0 : idle_rounds + 1;
    if (idle_rounds == 0) std::this_thread::sleep_for(Millis(2));
  }
}

std::string ProcessName(int pid) {
  const std::string name = ReadFile(Cat("/proc/", pid, "/comm"), 4096).value_or("");
  return name.substr(0, name.find('\n'));
}

}  // namespace panecheck::internal
