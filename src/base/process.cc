#include "src/base/process.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>
#include <ostream>
#include <thread>

#include "src/base/supervisor.h"
#include "src/base/text.h"

namespace panecheck {

std::ostream& operator<<(std::ostream& out, const ExitStatus& status) {
  if (status.signal == 0) return out << "exited with status " << status.code;
  return out << "was killed by signal " << status.signal << " (" << strsignal(status.signal) << ")";
}

namespace internal {
namespace {

// Only a machine that is swapping or a process stuck in the kernel comes near this.
constexpr Millis kSupervisorPatience{30'000};

std::vector<char*> PointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

absl::StatusOr<Path> Locate(const ProcessSpec& spec) {
  if (spec.command.empty() || spec.command[0].empty()) {
    return Error(ErrorCode::kInvalidArgument, "The command is empty.");
  }
  if (!spec.working_folder.empty() && !IsFolder(spec.working_folder)) {
    return Error(ErrorCode::kInvalidArgument,
                 Cat("The working folder ", spec.working_folder.string(), " does not exist."));
  }
  const std::string& name = spec.command[0];
  const auto search = spec.environment.find("PATH");
  if (auto found = FindProgram(name, search == spec.environment.end() ? "" : search->second)) {
    return *found;
  }
  const bool is_path = name.find('/') != std::string::npos;
  if (is_path && Exists(name)) {
    return Error(ErrorCode::kNotInstalled, Cat(Quote(name), " is not an executable file."),
                 "Check its permissions: chmod +x " + ShellWord(name));
  }
  return Error(ErrorCode::kNotInstalled,
               Cat("The program ", Quote(name), is_path ? " does not exist." : " is not on PATH."),
               name.find(' ') != std::string::npos
                   ? R"(No shell is involved: pass each argument apart, as in {"editor", "a.txt"}.)"
                   : "Install or build it, or give its full path.");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Process>> Process::Start(const ProcessSpec& spec) {
  PC_ASSIGN_OR_RETURN(const Path program, Locate(spec));
  std::vector<std::string> words = spec.command;
  if (words[0].find('/') != std::string::npos) words[0] = program.string();
  std::vector<std::string> settings;
  for (const auto& [name, value] : spec.environment) settings.push_back(Cat(name, "=", value));
  const std::vector<char*> arguments = PointersTo(words);
  const std::vector<char*> environment = PointersTo(settings);

  std::unique_ptr<Process> process(new Process);
  process->name_ = program.filename().string();
  process->creator_ = getpid();
  const std::string what = "Cannot start " + Quote(spec.command[0]);
  void* shared =
      mmap(nullptr, sizeof(OutputRing), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return ErrnoError(ErrorCode::kInternal, what);
  process->output_ = static_cast<OutputRing*>(shared);
  PC_ASSIGN_OR_RETURN(auto channel, MakeSocketPair());

  SupervisorPlan plan;
  plan.program = program.c_str();
  plan.arguments = arguments.data();
  plan.environment = environment.data();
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
  plan.owner = process->creator_;
  plan.output = process->output_;

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const int supervisor = fork();
  if (supervisor == 0) Supervise(plan);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (supervisor < 0) return ErrnoError(ErrorCode::kInternal, what);

  process->supervisor_ = supervisor;
  process->channel_ = std::move(channel.first);
  channel.second.Reset();
  process->ReadReports(Deadline(kSupervisorPatience));
  if (process->pid_ != 0) return process;
  errno = process->start_errno_ != 0 ? process->start_errno_ : ETIMEDOUT;
  absl::Status failure = ErrnoError(ErrorCode::kNotInstalled, what);
  if (process->start_errno_ != ENOENT && process->start_errno_ != ENOEXEC) return failure;
  return Error(ErrorCode::kNotInstalled, MessageOf(failure),
               "If it is a script, its first line must name an installed interpreter after #! "
               "and end without a carriage return.");
}

Process::~Process() {
  if (getpid() == creator_) End(Millis(0));
  if (output_ != nullptr) munmap(output_, sizeof(OutputRing));
}

// Waits for one report until the deadline, then takes all that have arrived.
void Process::ReadReports(const Deadline& deadline) {
  if (!channel_.valid() || getpid() != creator_) return;
  WaitUntilReadable({channel_.get()}, deadline);
  SupervisorReport report = {};
  ssize_t size = 0;
  while ((size = recv(channel_.get(), &report, sizeof report, MSG_DONTWAIT)) > 0) {
    if (report.kind == SupervisorReport::kStarted) pid_ = report.value;
    if (report.kind == SupervisorReport::kStartFailed) start_errno_ = report.value;
    if (report.kind == SupervisorReport::kExited) {
      exit_status_ = WIFSIGNALED(report.value) ? ExitStatus{-1, WTERMSIG(report.value)}
                                               : ExitStatus{WEXITSTATUS(report.value), 0};
    }
  }
  // A reset says only that our last command went unread; reports may still follow it.
  if (size < 0 && errno == ECONNRESET) return ReadReports(Deadline(Millis(0)));
  if (size < 0) return;
  channel_.Reset();
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
  // The kernel kills the program if its supervisor was killed.
  if (!exit_status_) exit_status_ = ExitStatus{-1, SIGKILL};
}

std::optional<ExitStatus> Process::exit_status() { return WaitForExit(Deadline(Millis(0))); }

std::optional<ExitStatus> Process::WaitForExit(const Deadline& deadline) {
  do {
    ReadReports(exit_status_ ? Deadline(Millis(0)) : deadline);
  } while (!exit_status_ && !deadline.expired());
  return exit_status_;
}

bool Process::finished() {
  ReadReports(Deadline(Millis(0)));
  return !channel_.valid();
}

bool Process::Owns(int pid) const {
  if (!channel_.valid()) return false;
  while (pid > 1 && pid != supervisor_) pid = ParentOf(pid);
  return pid == supervisor_;
}

void Process::End(Millis grace) {
  const auto command = [this](char what, Millis patience) {
    if (!channel_.valid() || getpid() != creator_) return;
    send(channel_.get(), &what, 1, MSG_NOSIGNAL);
    for (const Deadline deadline(patience); channel_.valid() && !deadline.expired();) {
      ReadReports(deadline);
    }
  };
  if (grace > Millis(0)) command(kTerminate, grace);
  command(kKill, kSupervisorPatience);
}

std::string Process::Output() const {
  const uint64_t written = output_->written;
  const std::string_view ring(output_->bytes.data(), OutputRing::kSize);
  const size_t at = written % OutputRing::kSize;
  std::string text(written < OutputRing::kSize ? "" : ring.substr(at));
  return text.append(ring.substr(0, at));
}

std::string Process::LastOutput() const {
  const std::string lines = LastLines(Output(), 10, "    | ");
  return lines.empty() ? "" : Cat("\n  last output of ", name_, ":\n", lines);
}

std::string Process::Obituary() {
  const std::optional<ExitStatus> status = exit_status();
  return Cat(name_, " ", status ? Cat(*status) : "is still running", ".", LastOutput());
}

int OwnProcessId() { return getpid(); }

bool IsBusy(int pid) {
  for (const Path& task : ListFolder(Cat("/proc/", pid, "/task"))) {
    char state = 'S';
    ParentOf(static_cast<int>(std::strtol(task.filename().c_str(), nullptr, 10)), &state);
    if (state == 'R' || state == 'D') return true;
  }
  return false;
}

void AwaitRest(int pid, const Deadline& deadline) {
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
  // They are looked at one after another, so work can slip past a single round.
  constexpr int kRounds = 3;
  for (int calm = 0; calm < kRounds && !deadline.expired();) {
    calm = std::any_of(family.begin(), family.end(), IsBusy) ? 0 : calm + 1;
    if (calm == 0) std::this_thread::sleep_for(Millis(2));
  }
}

std::string ProcessName(int pid) {
  const std::string name = ReadFile(Cat("/proc/", pid, "/comm"), 4096).value_or("");
  return name.substr(0, name.find('\n'));
}

}  // namespace internal
}  // namespace panecheck
