
#ifndef PANECHECK_SRC_BASE_UNIQUE_FD_H_
#define PANECHECK_SRC_BASE_UNIQUE_FD_H_

#include <utility>
#include <vector>

#include "src/base/deadline.h"

namespace panecheck::internal {

// Owns a file descriptor, or on Windows a kernel handle (which has only 32 significant bits).
class UniqueFd {
 public:
  UniqueFd() = default;
  explicit UniqueFd(int fd) : fd_(fd) {}
  UniqueFd(UniqueFd&& other) noexcept : fd_(other.Release()) {}
  UniqueFd& operator=(UniqueFd&& other) noexcept {
    Reset(other.Release());
    return *this;
  }
  ~UniqueFd() { Reset(); }

  int get() const { return fd_; }
  bool valid() const { return fd_ >= 0; }
  int Release() { return std::exchange(fd_, -1); }
  void Reset(int fd = -1);

 private:
  int fd_ = -1;
};

// Returns whether one of `fds` became readable or was closed (on Windows: was signalled) before the
// deadline. Negative descriptors are ignored.
bool WaitUntilReadable(const std::vector<int>& fds, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_UNIQUE_FD_H_
