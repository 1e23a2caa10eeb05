#ifndef PANECHECK_SRC_BASE_UNIQUE_FD_H_
#define PANECHECK_SRC_BASE_UNIQUE_FD_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

// Owns a file descriptor.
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

struct Pipe {
  UniqueFd read;
  UniqueFd write;
};

// The ends of both are closed on exec.
absl::StatusOr<Pipe> MakePipe();
absl::StatusOr<std::pair<UniqueFd, UniqueFd>> MakeSocketPair();

// Returns whether one of `fds` became readable, or was closed, before the deadline.
bool WaitUntilReadable(const std::vector<int>& fds, const Deadline& deadline);

// Reads up to a newline, which is dropped. Nothing if the end or the deadline comes first.
std::optional<std::string> ReadLine(int fd, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_UNIQUE_FD_H_
