// Starts the programs that a private desktop on Linux is made of.

#ifndef PANECHECK_SRC_BACKENDS_LINUX_SERVERS_H_
#define PANECHECK_SRC_BACKENDS_LINUX_SERVERS_H_

#include <memory>
#include <string>
#include <vector>
#include "src/base/process.h"
#include "src/driver/desktop/home.h"

namespace panecheck::internal {

// A server's start does not count against a test's timeout. This allows for a cold disk on a busy
// machine.
constexpr Millis kStartTimeout{60'000};

std::vector<Requirement> CheckRequirements();

// `command[0]` is the name of one of those programs.
absl::StatusOr<std::unique_ptr<Process>> StartServer(std::vector<std::string> command, Home& home,
                                                     const Variables& more_environment,
                                                     std::vector<int> passed_fds = {});

// The error for a server that did not come up, with its last output.
absl::Status DidNotStart(Process& server);

// An error if the server has ended. It may be null.
absl::Status RequireRunning(Process* server);

// home_settings.cc: as Backend::prepare_home.
absl::StatusOr<Variables> PrepareLinuxHome(const DesktopOptions& options, Home& home);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_LINUX_SERVERS_H_
