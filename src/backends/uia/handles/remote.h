// Memory in another process. Windows carries the data of only the oldest messages across.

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

  // False also if its pointers have another size than ours, and so its structures too.
  bool ok() const { return base_ != nullptr; }
  // It means nothing in this process.
  template <typename T = void>
  T* At(size_t offset) const {
    return static_cast<T*>(static_cast<void*>(base_ + offset));
  }
  bool Write(size_t offset, const void* bytes, size_t size) const;
  bool Read(size_t offset, void* bytes, size_t size) const;
  // From anywhere in the process, up to a zero or to `most` characters. `text` is all zeros.
  void ReadText(const wchar_t* there, wchar_t* text, size_t most) const;

  // For when the other side may still write into it.
  void Abandon() { base_ = nullptr; }

  struct Call {
    const void* function = nullptr;  // Of a system library, which lies at one address everywhere.
    std::array<uintptr_t, 4> arguments = {};
    intptr_t result = 0;
  };

  // Makes the calls on a new thread of the other process. Only under Wine, which keeps a program's
  // menus from all others; anywhere else this returns false.
  bool CallUnderWine(std::vector<Call>& calls, const Deadline& deadline);

 private:
  UniqueFd process_;
  char* base_ = nullptr;
};

}  // namespace panecheck::internal::win32::handles

#endif  // PANECHECK_SRC_BACKENDS_UIA_HANDLES_REMOTE_H_
