// Pipes and sockets.

#ifndef PANECHECK_SRC_BASE_LINUX_DESCRIPTORS_H_
#define PANECHECK_SRC_BASE_LINUX_DESCRIPTORS_H_

#include <optional>
#include <string>
#include <utility>

#include "src/base/error.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {

struct Pipe {
  UniqueFd read;
  UniqueFd write;
};

// Both functions return close-on-exec descriptors.
absl::StatusOr<Pipe> MakePipe();
absl::StatusOr<std::pair<UniqueFd, UniqueFd>> MakeSocketPair();

// Reads one line, without its newline. Returns nullopt if EOF or the deadline comes first.
std::optional<std::string> ReadLine(int fd, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LINUX_DESCRIPTORS_H_
