// Starts the programs that a private desktop on Linux is made of.

#ifndef PANECHECK_SRC_BACKENDS_LINUX_SERVERS_H_
#define PANECHECK_SRC_BACKENDS_LINUX_SERVERS_H_

#include <memory>
#include <string>
#include <vector>
#include "src/base/process.h"
#include "src/driver/desktop/home.h"

namespace panecheck::internal {

// Server start-up does not count against a test's timeout. This limit allows for a cold disk cache
// on a busy machine.
constexpr Millis kStartTimeout{60'000};

std::vector<Requirement> CheckRequirements();

// `command[0]` must name one of the programs that CheckRequirements() lists.
absl::StatusOr<std::unique_ptr<Process>> StartServer(std::vector<std::string> command, Home& home,
                                                     const Variables& more_environment,
                                                     std::vector<int> passed_fds = {});

// The error for a server that did not come up, with its last output.
absl::Status DidNotStart(Process& server);

// Returns an error if the server has exited. `server` may be null.
absl::Status RequireRunning(Process* server);

// Implements Backend::prepare_home. Defined in home_settings.cc.
absl::StatusOr<Variables> PrepareLinuxHome(const DesktopOptions& options, Home& home);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_LINUX_SERVERS_H_
