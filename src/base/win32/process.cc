// Each program runs in a job object. Windows kills the job's processes when we close its handle.

#include "src/base/process.h"

#include <array>
#include <condition_variable>
#include <csignal>
#include <map>
#include <mutex>
#include <thread>

#include "src/base/win32/app_paths.h"
#include "src/base/win32/command_line.h"
#include "src/base/win32/pipes.h"
#include "src/base/win32/process_tree.h"

namespace panecheck::internal {
namespace {

using win32::HandleOf;
using win32::Own;
using win32::PipeEnd;
using win32::Widen;

constexpr size_t kOutputKept = size_t{4} << 20;
constexpr Millis kWaitLimit{30'000};
constexpr DWORD kJobLimits =
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
constexpr DWORD kEndedByUs = 0xE0706309;  // In the range for a program's own exception codes.

// Maps an unhandled exception to the signal that the same fault raises on Linux.
ExitStatus StatusFor(DWORD code) {
  constexpr int kKill = 9;
  constexpr int kTrap = 5;
  if (code == kEndedByUs) return {-1, kKill};
  if (code >= EXCEPTION_FLT_DENORMAL_OPERAND && code <= EXCEPTION_INT_OVERFLOW) return {-1, SIGFPE};
  switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
    case EXCEPTION_STACK_OVERFLOW:
      return {-1, SIGSEGV};
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
      return {-1, SIGILL};
    case EXCEPTION_BREAKPOINT:
      return {-1, kTrap};
    case 0xC0000374:  // A corrupt heap.
    case 0xC0000409:  // abort() and other fast failures.
    case 0xE06D7363:  // A C++ exception.
      return {-1, SIGABRT};
    default:
      return {static_cast<int>(code), 0};
  }
}

// Windows requires variables sorted by name, ignoring case. Inherited names are in upper case, so a
// name with another spelling was set on purpose and overrides the inherited variable.
Variables ForWindows(const Variables& given) {
  Variables all = {{"SYSTEMROOT", GetVariable("SystemRoot")},
                   {win32::kProcessTreeVariable, win32::ProcessTreeId()}};
  for (const auto& [name, value] : given) all[AsciiUpper(name)] = value;
  return all;
}

std::wstring BlockOf(const Variables& variables) {
  std::wstring block;
  for (const auto& [name, value] : variables) block.append(Widen(Cat(name, "=", value))) += L'\0';
  return block;
}

UniqueFd MakeJob(DWORD flags) {
  UniqueFd job = Own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = flags;
  if (SetInformationJobObject(HandleOf(job), JobObjectExtendedLimitInformation, &limits,
                              sizeof limits) == 0) {
    job.Reset();
  }
  return job;
}

std::optional<FILETIME> StartTimeOf(const UniqueFd& process) {
  std::array<FILETIME, 4> times = {};
  if (GetProcessTimes(HandleOf(process), times.data(), &times[1], &times[2], &times[3]) == 0)
    return std::nullopt;
  return times[0];
}

// Creates the process already inside the jobs. It inherits only its three standard streams.
bool Create(const win32::CommandLine& command, const ProcessSpec& spec, std::array<HANDLE, 2> jobs,
            const std::array<HANDLE, 3>& streams, PROCESS_INFORMATION& created) {
  constexpr DWORD_PTR kJobList = PROC_THREAD_ATTRIBUTE_INPUT | 13;  // Not in every SDK.
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<char> storage(size);
  STARTUPINFOEXW startup = {};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  startup.StartupInfo.hStdInput = streams[0];
  startup.StartupInfo.hStdOutput = streams[1];
  startup.StartupInfo.hStdError = streams[2];
  auto* list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  if (InitializeProcThreadAttributeList(list, 2, 0, &size) == 0) return false;
  startup.lpAttributeList = list;

  std::vector<HANDLE> inherited = {streams[0], streams[1]};
  if (streams[2] != streams[1]) inherited.push_back(streams[2]);
  std::wstring line = Widen(command.line);
  std::wstring environment = BlockOf(spec.environment);
  const std::wstring program = win32::LongPath(command.program);
  const std::wstring folder = win32::LongPath(spec.working_folder / ".");
  // Under Wine, share our console. There a program starts its new console itself. If the program is
  // killed during that start, the console never exits and keeps our output open.
  const DWORD console = win32::IsWine() ? 0 : CREATE_NO_WINDOW;
  const bool made =
      UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                inherited.size() * sizeof(HANDLE), nullptr, nullptr) != 0 &&
      UpdateProcThreadAttribute(list, 0, kJobList, jobs.data(), sizeof jobs, nullptr, nullptr) !=
          0 &&
      CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                     CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT | console,
                     environment.data(), folder.c_str(), &startup.StartupInfo, &created) != 0;
  DeleteProcThreadAttributeList(list);
  return made;
}

// Posts WM_QUIT, which ends a message loop without the confirmation dialogs of WM_CLOSE. Returns
// whether the program had a window.
bool AskToQuit(const Process& process) {
  struct Round {
    const Process& process;
    bool asked = false;
  } round = {process};
  const WNDENUMPROC ask = [](HWND window, LPARAM data) -> BOOL {
    auto& state = win32::FromParameter<Round>(data);
    DWORD pid = 0;
    const DWORD thread = GetWindowThreadProcessId(window, &pid);
    if (IsWindowVisible(window) != 0 && state.process.Owns(static_cast<int>(pid)))
      state.asked |= PostThreadMessageW(thread, WM_QUIT, 0, 0) != 0;
    return TRUE;
  };
  EnumWindows(ask, win32::AsParameter(round));
  return round.asked;
}

}  // namespace

const std::string& win32::ProcessTreeId() {
  static const auto* const kId = [] {
    const std::string inherited = GetVariable(kProcessTreeVariable);
    return new std::string(inherited.empty() ? EncodeHex(RandomBytes(8)) : inherited);
  }();
  return *kId;
}

struct Process::Native {
  // One thread does all reading, because a read completes only while its starting thread runs.
  void Collect() {
    for (std::unique_lock lock(mutex); !stopping; lock.lock()) {
      // Limit the number of reads, so that endless output does not block other threads.
      for (int piece = 0; piece < 32 && reader->Take(output); ++piece) {
        if (output.size() > 2 * kOutputKept) output.erase(0, output.size() - kOutputKept);
      }
      ++rounds;
      collected.notify_all();
      lock.unlock();
      WaitUntilReadable({wake.get(), reader->event_fd()}, Deadline(Millis::max()));
    }
  }

  UniqueFd job;
  // Some programs start their children with CREATE_BREAKAWAY_FROM_JOB, which fails in a job that
  // forbids it. Those children leave `inner_job`, but stay in `job`.
  UniqueFd inner_job;
  UniqueFd process;
  struct Watched {
    std::string name;
    UniqueFd handle;  // Closed once its exit is recorded.
  };
  std::map<int, Watched> watched;
  UniqueFd wake = Own(CreateEventW(nullptr, FALSE, FALSE, nullptr));
  std::unique_ptr<PipeEnd> reader;
  std::thread collector;
  std::condition_variable collected;
  std::mutex mutex;  // Guards all below.
  bool stopping = false;
  uint64_t rounds = 0;
  std::string output;
};

Process::Process() : native_(std::make_unique<Native>()) {}

absl::StatusOr<std::unique_ptr<Process>> Process::Start(const ProcessSpec& spec) {
  ProcessSpec completed = spec;
  completed.environment = ForWindows(spec.environment);
  PC_ASSIGN_OR_RETURN(const Path program, Locate(completed));
  if (const auto registered = win32::FindRegistered(spec.command[0]);
      registered && registered->file == program && !registered->search_path.empty()) {
    completed.environment["PATH"].insert(0, registered->search_path + ";");
  }
  PC_ASSIGN_OR_RETURN(const auto command, win32::CommandLineFor(program, {spec.command.begin() + 1,
                                                                          spec.command.end()}));
  std::unique_ptr<Process> process(new Process);
  Native& native = *process->native_;
  process->name_ = program.stem().string();
  const std::string what = "Cannot start " + Quote(spec.command[0]);

  UniqueFd collected;
  PC_ASSIGN_OR_RETURN(native.reader, PipeEnd::Create(PipeEnd::kFromProgram, collected));
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
  const UniqueFd nothing = Own(CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                           &inherited, OPEN_EXISTING, 0, nullptr));
  const std::array<HANDLE, 3> streams = {
      HandleOf(spec.input_fd >= 0 ? spec.input_fd : nothing.get()),
      HandleOf(spec.output_fd >= 0 ? spec.output_fd : collected.get()), HandleOf(collected)};
  native.job = MakeJob(kJobLimits);
  native.inner_job = MakeJob(JOB_OBJECT_LIMIT_BREAKAWAY_OK);
  if (!native.job.valid() || !native.inner_job.valid())
    return SystemError(ErrorCode::kInternal, what);
  PROCESS_INFORMATION created = {};
  if (!Create(command, completed, {HandleOf(native.job), HandleOf(native.inner_job)}, streams,
              created)) {
    constexpr DWORD kElevationRequired = 740;  // Not in every SDK.
    if (GetLastError() != kElevationRequired) return SystemError(ErrorCode::kNotInstalled, what);
    return Error(ErrorCode::kNotAllowed, what + ": it runs only elevated, and this process is not.",
                 "Run the tests as administrator.");
  }
  CloseHandle(created.hThread);
  native.process = Own(created.hProcess);
  process->pid_ = static_cast<int>(created.dwProcessId);
  native.collector = std::thread(&Native::Collect, &native);
  return process;
}

Process::~Process() {
  if (!native_->collector.joinable()) return;
  End(Millis(0));
  {
    const std::lock_guard lock(native_->mutex);
    native_->stopping = true;
  }
  SetEvent(HandleOf(native_->wake));
  native_->collector.join();
}

std::optional<ExitStatus> Process::WaitForExit(const Deadline& deadline) {
  DWORD code = 0;
  if (!exit_status_ && WaitUntilReadable({native_->process.get()}, deadline) &&
      GetExitCodeProcess(HandleOf(native_->process), &code) != 0) {
    exit_status_ = StatusFor(code);
    exits_.push_back({pid_, name_, *exit_status_});
  }
  return exit_status_;
}

void Process::Watch(int pid) {
  if (pid == pid_ || native_->watched.count(pid) != 0) return;
  native_->watched[pid] = {ProcessName(pid),
                           Own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | SYNCHRONIZE, FALSE,
                                           static_cast<DWORD>(pid)))};
}

const std::vector<ProcessExit>& Process::exits() {
  for (auto& [pid, watched] : native_->watched) {
    DWORD code = 0;
    if (!watched.handle.valid() ||
        !WaitUntilReadable({watched.handle.get()}, Deadline(Millis(0))) ||
        GetExitCodeProcess(HandleOf(watched.handle), &code) == 0)
      continue;
    exits_.push_back({pid, watched.name, StatusFor(code)});
    watched.handle.Reset();
  }
  exit_status();
  return exits_;
}

std::vector<std::string> Process::StackOf(int /*pid*/) { return {}; }

int Process::event_fd() const { return exit_status_ ? -1 : native_->process.get(); }

// Uses the job's pid list: its active count may include an exited process with an open handle.
bool Process::finished() {
  JOBOBJECT_BASIC_PROCESS_ID_LIST running = {};
  return exit_status() &&
         QueryInformationJobObject(HandleOf(native_->job), JobObjectBasicProcessIdList, &running,
                                   sizeof running, nullptr) != 0 &&
         running.NumberOfProcessIdsInList == 0;
}

bool Process::Adopt(int pid) {
  UniqueFd other = Own(OpenProcess(
      PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SET_QUOTA | PROCESS_TERMINATE | SYNCHRONIZE,
      FALSE, static_cast<DWORD>(pid)));
  const std::optional<FILETIME> ours = StartTimeOf(native_->process);
  const std::optional<FILETIME> theirs = other.valid() ? StartTimeOf(other) : std::nullopt;
  if (!finished() || !ours || !theirs || CompareFileTime(&*theirs, &*ours) < 0) return false;
  // A packaged app is already in a job, so it can join only a new job. If that fails too, End still
  // kills the process through its handle.
  native_->job = MakeJob(kJobLimits);
  AssignProcessToJobObject(HandleOf(native_->job), HandleOf(other));
  native_->process = std::move(other);
  pid_ = pid;
  exit_status_.reset();
  return true;
}

bool Process::Owns(int pid) const {
  if (pid == pid_) return true;  // The id cannot be reused while we hold its handle.
  // Wine needs the full query right, but an elevated process grants only the limited right.
  const DWORD access =
      win32::IsWine() ? PROCESS_QUERY_INFORMATION : PROCESS_QUERY_LIMITED_INFORMATION;
  const UniqueFd other = Own(OpenProcess(access, FALSE, static_cast<DWORD>(pid)));
  BOOL inside = FALSE;
  return other.valid() && IsProcessInJob(HandleOf(other), HandleOf(native_->job), &inside) != 0 &&
         inside != 0;
}

void Process::End(Millis grace) {
  const auto await_end = [this](const Deadline& deadline) {
    while (!finished() && !deadline.expired())
      WaitUntilReadable({event_fd()}, deadline.AtMost(Millis(2)));
  };
  if (grace > Millis(0) && !finished() && AskToQuit(*this)) await_end(Deadline(grace));
  TerminateJobObject(HandleOf(native_->job), kEndedByUs);
  TerminateProcess(HandleOf(native_->process), kEndedByUs);
  await_end(Deadline(kWaitLimit));
}

std::string Process::Output() const {
  std::unique_lock lock(native_->mutex);
  SetEvent(HandleOf(native_->wake));
  native_->collected.wait(lock,
                          [this, before = native_->rounds] { return native_->rounds != before; });
  const std::string& output = native_->output;
  return output.substr(output.size() - std::min(output.size(), kOutputKept));
}

}  // namespace panecheck::internal
