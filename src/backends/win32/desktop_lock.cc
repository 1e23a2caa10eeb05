// The lock is named shared memory that stores the owner's process tree. It exists while any
// process has it open. A mutex belongs to one thread, so a child process could not share it.

#include "src/backends/win32/desktop_lock.h"

#include <array>
#include <iostream>

#include "src/base/process.h"
#include "src/base/win32/api.h"
#include "src/base/win32/process_tree.h"

namespace panecheck::internal::win32 {
namespace {

struct LockOwner {
  std::array<char, 64> tree_id = {};
  int process_id = 0;
};

// Takes the lock if it is free or our process tree holds it. Sets `holder` to the lock's owner.
absl::StatusOr<UniqueFd> TryLockDesktop(const LockOwner& us, LockOwner& holder) {
  UniqueFd lock = Own(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0,
                                         sizeof(LockOwner), L"Local\\panecheck-desktop-turn"));
  // We cannot open a lock that an elevated process created.
  if (!lock.valid() && GetLastError() == ERROR_ACCESS_DENIED) return UniqueFd();
  auto* shared = static_cast<LockOwner*>(MapViewOfFile(HandleOf(lock), FILE_MAP_WRITE, 0, 0, 0));
  if (shared == nullptr) return SystemError(ErrorCode::kInternal, "Cannot lock the desktop");
  if (shared->process_id == 0) *shared = us;
  holder = *shared;
  UnmapViewOfFile(shared);
  if (holder.tree_id != us.tree_id) lock.Reset();
  return lock;
}

}  // namespace

absl::StatusOr<UniqueFd> LockDesktop() {
  LockOwner us;
  ProcessTreeId().copy(us.tree_id.data(), us.tree_id.size());
  us.process_id = OwnProcessId();
  const Deadline silence(Millis(3000));
  for (bool told = false;; Sleep(20)) {
    // Check one process at a time, or the handles of waiting processes could keep the lock alive.
    const UniqueFd guard = Own(CreateMutexW(nullptr, FALSE, L"Local\\panecheck-desktop-guard"));
    if (guard.valid()) WaitForSingleObject(HandleOf(guard), INFINITE);
    LockOwner holder;
    absl::StatusOr<UniqueFd> lock = TryLockDesktop(us, holder);
    if (guard.valid()) ReleaseMutex(HandleOf(guard));
    if (!lock.ok() || lock->valid()) return lock;
    if (!silence.expired() || std::exchange(told, true)) continue;
    std::cerr << "panecheck: waiting for the desktop, which "
              << (holder.process_id == 0
                      ? "an elevated process"
                      : Cat(ProcessName(holder.process_id), " (process ", holder.process_id, ")"))
              << " is using.\n";
  }
}

}  // namespace panecheck::internal::win32
