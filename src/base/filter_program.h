// Runs a program that reads its input, prints its output and starts no child processes. Unlike
// Process, this works on any POSIX system, so the image library can use it.

#ifndef PANECHECK_SRC_BASE_FILTER_PROGRAM_H_
#define PANECHECK_SRC_BASE_FILTER_PROGRAM_H_

#include <string>
#include <string_view>
#include <vector>

#include "panecheck/exit_status.h"
#include "src/base/deadline.h"
#include "src/base/environment.h"
#include "src/base/error.h"

namespace panecheck::internal {

struct FilterCall {
  std::vector<std::string> command;  // The first word is the program's full path.
  Variables environment;             // The complete environment: nothing is inherited.
  std::string_view input;
  size_t output_limit = 0;
};

struct FilterResult {
  ExitStatus status;
  std::string output;
  std::string errors;
};

// It is an error if the program misses the deadline, or prints more than the limit.
absl::StatusOr<FilterResult> RunFilter(const FilterCall& call, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_FILTER_PROGRAM_H_
