// Memory in another process. Windows marshals data between processes only for its oldest messages.

#ifndef PANECHECK_SRC_BACKENDS_UIA_HANDLES_REMOTE_H_
#define PANECHECK_SRC_BACKENDS_UIA_HANDLES_REMOTE_H_

#include <array>
#include <cstdint>
#include <vector>

#include "src/base/win32/api.h"

namespace panecheck::internal::win32::handles {

class RemoteMemory {
 public:
  static constexpr size_t kSize = 256 << 10;

  explicit RemoteMemory(int process_id);
  RemoteMemory(const RemoteMemory&) = delete;
  RemoteMemory& operator=(const RemoteMemory&) = delete;
  ~RemoteMemory();

  // Also false if the other process has a different pointer size, and so different struct layouts.
  bool ok() const { return base_ != nullptr; }
  // Returns an address that is valid only in the other process.
  template <typename T = void>
  T* At(size_t offset) const {
    return static_cast<T*>(static_cast<void*>(base_ + offset));
  }
  bool Write(size_t offset, const void* bytes, size_t size) const;
  bool Read(size_t offset, void* bytes, size_t size) const;
  // Reads at most `most` characters, up to a null, from any remote address. `text` must be zeroed.
  void ReadText(const wchar_t* there, wchar_t* text, size_t most) const;

  // Leaks the memory. Use this when the other process may still write to it.
  void Abandon() { base_ = nullptr; }

  struct Call {
    const void* function = nullptr;  // In a system DLL: same address in every process.
    std::array<uintptr_t, 4> arguments = {};
    intptr_t result = 0;
  };

  // Makes the calls on a new thread in the other process. This is needed under Wine, which hides a
  // program's menus from other processes. Returns false when not under Wine.
  bool CallUnderWine(std::vector<Call>& calls, const Deadline& deadline);

 private:
  UniqueFd process_;
  char* base_ = nullptr;
};

}  // namespace panecheck::internal::win32::handles

#endif  // PANECHECK_SRC_BACKENDS_UIA_HANDLES_REMOTE_H_
