#include "src/base/unique_fd.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace panecheck::internal {

void UniqueFd::Reset(int fd) {
  if (fd_ >= 0) close(fd_);
  fd_ = fd;
}

bool WaitUntilReadable(const std::vector<int>& fds, const Deadline& deadline) {
  std::vector<pollfd> watched;
  watched.reserve(fds.size());
  for (const int fd : fds) watched.push_back({fd, POLLIN, 0});
  while (true) {
    const int timeout = static_cast<int>(deadline.remaining().count());
    const int ready = poll(watched.data(), watched.size(), timeout);
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

}  // namespace panecheck::internal
