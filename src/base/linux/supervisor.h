// The supervisor is the parent process of each program that we start. As a subreaper, it inherits
// the program's orphans. It has its own POSIX session, so it outlives us and can kill them all.
//
// It is forked without an exec, so that no second binary has to be installed and found. We may have
// other threads at that moment, so its code makes system calls only and never allocates.
#ifndef PANECHECK_SRC_BASE_LINUX_SUPERVISOR_H_
#define PANECHECK_SRC_BASE_LINUX_SUPERVISOR_H_

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "src/base/linux/tracer.h"

namespace panecheck::internal {

// A ring buffer in shared memory for a program's latest output. Endless output neither fills the
// disk nor blocks the program.
struct OutputRing {
  static constexpr size_t kSize = size_t{4} << 20;
  std::atomic<uint64_t> written;
  std::array<char, kSize> bytes;
};

struct SupervisorMemory {
  OutputRing output;
  CrashSnapshot crash;
};

// Sent over the channel, which closes once every descendant has ended.
struct SupervisorReport {
  // kExited is about the program, a watched descendant, or another one that has crashed.
  enum Kind : int { kStarted, kStartFailed, kExited, kCrashHandled, kWatching };
  Kind kind;
  int pid;
  int value;                  // errno, or the status from waitpid.
  std::array<char, 16> name;  // Of a process that has exited, if it is known.
};

struct SupervisorCommand {
  enum Kind : int { kTerminate, kKill, kWatch };
  Kind kind;
  int pid;  // The descendant to watch.
};

struct SupervisorPlan {
  static constexpr size_t kMostPassedFds = 8;

  const char* program = nullptr;
  char* const* arguments = nullptr;
  char* const* environment = nullptr;
  const char* working_folder = nullptr;
  std::array<int, kMostPassedFds> passed_fds = {};
  size_t passed_count = 0;
  // The indexes in `passed_fds` of the descriptors that become standard input and output instead.
  std::array<int, 2> standard_fds = {-1, -1};
  int channel_fd = -1;
  int lease_fd = -1;
  int owner = 0;
  bool may_trace = false;
  bool traces_from_start = false;
  SupervisorMemory* memory = nullptr;
};

// Call in a forked child, with all signals blocked.
[[noreturn]] void Supervise(SupervisorPlan plan);

// This is safe between fork and exec.
void CloseFdsFrom(int first);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LINUX_SUPERVISOR_H_
