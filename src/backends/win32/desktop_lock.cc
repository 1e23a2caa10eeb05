// The turn is a named piece of memory, which exists while anybody has it open and holds the name of
// their family. A mutex would belong to one thread, and could not be shared with a child process.

#include "src/backends/win32/desktop_lock.h"

#include <array>
#include <iostream>

#include "src/base/process.h"
#include "src/base/win32/api.h"
#include "src/base/win32/family.h"

namespace panecheck::internal::win32 {
namespace {

struct Holder {
  std::array<char, 64> family = {};
  int process_id = 0;
};

// Joins the turn if it is free or our family's. In any case `holder` gets whose it is.
absl::StatusOr<UniqueFd> TryLockDesktop(const Holder& us, Holder& holder) {
  UniqueFd turn = Own(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0,
                                         sizeof(Holder), L"Local\\panecheck-desktop-turn"));
  // That of an elevated process is closed to us.
  if (!turn.valid() && GetLastError() == ERROR_ACCESS_DENIED) return UniqueFd();
  auto* shared = static_cast<Holder*>(MapViewOfFile(HandleOf(turn), FILE_MAP_WRITE, 0, 0, 0));
  if (shared == nullptr) return SystemError(ErrorCode::kInternal, "Cannot lock the desktop");
  if (shared->process_id == 0) *shared = us;
  holder = *shared;
  UnmapViewOfFile(shared);
  if (holder.family != us.family) turn.Reset();
  return turn;
}

}  // namespace

absl::StatusOr<UniqueFd> LockDesktop() {
  Holder us;
  OwnFamily().copy(us.family.data(), us.family.size());
  us.process_id = OwnProcessId();
  const Deadline silence(Millis(3000));
  for (bool told = false;; Sleep(20)) {
    // Those who only look must not keep a turn alive for each other.
    const UniqueFd guard = Own(CreateMutexW(nullptr, FALSE, L"Local\\panecheck-desktop-guard"));
    if (guard.valid()) WaitForSingleObject(HandleOf(guard), INFINITE);
    Holder holder;
    absl::StatusOr<UniqueFd> turn = TryLockDesktop(us, holder);
    if (guard.valid()) ReleaseMutex(HandleOf(guard));
    if (!turn.ok() || turn->valid()) return turn;
    if (!silence.expired() || std::exchange(told, true)) continue;
    std::cerr << "panecheck: waiting for the desktop, which "
              << (holder.process_id == 0
                      ? "an elevated process"
                      : Cat(ProcessName(holder.process_id), " (process ", holder.process_id, ")"))
              << " is using." << std::endl;
  }
}

}  // namespace panecheck::internal::win32
