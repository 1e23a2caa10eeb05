#include "src/backends/uia/handles/remote.h"

#include <algorithm>
#include <cstring>
#include <cwchar>

namespace panecheck::internal::win32::handles {
namespace {

bool IsWow64(HANDLE process) {
  BOOL wow = FALSE;
  return IsWow64Process(process, &wow) != 0 && wow != 0;
}

}  // namespace

RemoteMemory::RemoteMemory(int process_id) {
  DWORD access =
      PROCESS_QUERY_INFORMATION | PROCESS_VM_OPERATION | PROCESS_VM_READ | PROCESS_VM_WRITE;
  if (IsWine()) access |= PROCESS_CREATE_THREAD;
  process_ = Own(OpenProcess(access, FALSE, static_cast<DWORD>(process_id)));
  if (!process_.valid() || IsWow64(HandleOf(process_)) != IsWow64(GetCurrentProcess())) return;
  base_ = static_cast<char*>(
      VirtualAllocEx(HandleOf(process_), nullptr, kSize, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE));
}

RemoteMemory::~RemoteMemory() {
  if (ok()) VirtualFreeEx(HandleOf(process_), base_, 0, MEM_RELEASE);
}

bool RemoteMemory::Write(size_t offset, const void* bytes, size_t size) const {
  return ok() && offset + size <= kSize &&
         WriteProcessMemory(HandleOf(process_), At(offset), bytes, size, nullptr) != 0;
}

bool RemoteMemory::Read(size_t offset, void* bytes, size_t size) const {
  return ok() && offset + size <= kSize &&
         ReadProcessMemory(HandleOf(process_), At(offset), bytes, size, nullptr) != 0;
}

// Reads one page at a time, because the page after the end of the text may not be mapped.
void RemoteMemory::ReadText(const wchar_t* there, wchar_t* text, size_t most) const {
  constexpr size_t kPage = 4096;
  for (size_t done = 0; there != nullptr && done < most && wcsnlen(text, done) == done;) {
    const size_t in_page = kPage - reinterpret_cast<uintptr_t>(there + done) % kPage;
    const size_t count = std::min(most - done, (in_page + 1) / sizeof(wchar_t));
    if (ReadProcessMemory(HandleOf(process_), there + done, text + done, count * sizeof(wchar_t),
                          nullptr) == 0)
      return;
    done += count;
  }
}

// Virus scanners flag code injection, so this code is only in the builds that run on Wine.
#if defined(__MINGW64__) && defined(__x86_64__)

bool RemoteMemory::CallUnderWine(std::vector<Call>& calls, const Deadline& deadline) {
  // Machine code of a thread procedure. It runs each Call in an array, up to a null function.
  struct Code {
    std::array<uint8_t, 64> bytes = {
        0x53, 0x48, 0x83, 0xEC, 0x20,                    // push rbx; sub rsp, 32
        0x48, 0x89, 0xCB,                                // mov rbx, rcx
        0x48, 0x8B, 0x03, 0x48, 0x85, 0xC0, 0x74, 0x1C,  // next: mov rax, [rbx]; if 0, jump to done
        0x48, 0x8B, 0x4B, 0x08, 0x48, 0x8B, 0x53, 0x10,  // mov rcx, [rbx+8]; mov rdx, [rbx+16]
        0x4C, 0x8B, 0x43, 0x18, 0x4C, 0x8B, 0x4B, 0x20,  // mov r8, [rbx+24]; mov r9, [rbx+32]
        0xFF, 0xD0, 0x48, 0x89, 0x43, 0x28,              // call rax; mov [rbx+40], rax
        0x48, 0x83, 0xC3, 0x30, 0xEB, 0xDC,              // add rbx, 48; jmp next
        0x48, 0x83, 0xC4, 0x20, 0x5B, 0xC3};             // done: add rsp, 32; pop rbx; ret
  };
  static_assert(sizeof(Call) == 48);
  if (!IsWine() || !ok() || calls.empty()) return false;
  const HANDLE process = HandleOf(process_);
  std::array<char, 32> theirs = {};
  if (ReadProcessMemory(process, calls[0].function, theirs.data(), theirs.size(), nullptr) == 0 ||
      std::memcmp(calls[0].function, theirs.data(), theirs.size()) != 0) {
    return false;
  }
  const Code code;
  const size_t size = calls.size() * sizeof(Call);
  auto* block =
      static_cast<char*>(VirtualAllocEx(process, nullptr, sizeof code + size + sizeof(Call),
                                        MEM_COMMIT | MEM_RESERVE, PAGE_EXECUTE_READWRITE));
  if (block == nullptr) return false;
  UniqueFd thread;
  if (WriteProcessMemory(process, block, &code, sizeof code, nullptr) != 0 &&
      WriteProcessMemory(process, block + sizeof code, calls.data(), size, nullptr) != 0) {
    thread =
        Own(CreateRemoteThread(process, nullptr, 0, reinterpret_cast<LPTHREAD_START_ROUTINE>(block),
                               block + sizeof code, 0, nullptr));
  }
  if (thread.valid() && !WaitUntilReadable({thread.get()}, deadline.AtLeast(kMinimumTimeout))) {
    Abandon();
    return false;
  }
  const bool done = thread.valid() && ReadProcessMemory(process, block + sizeof code, calls.data(),
                                                        size, nullptr) != 0;
  VirtualFreeEx(process, block, 0, MEM_RELEASE);
  return done;
}

#else

bool RemoteMemory::CallUnderWine(std::vector<Call>& /*calls*/, const Deadline& /*deadline*/) {
  return false;
}

#endif

}  // namespace panecheck::internal::win32::handles
