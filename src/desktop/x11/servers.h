// The programs that make up a private desktop.
#ifndef PANECHECK_SRC_DESKTOP_X11_SERVERS_H_
#define PANECHECK_SRC_DESKTOP_X11_SERVERS_H_

#include <memory>
#include <string>

#include "src/base/process.h"
#include "src/desktop/home.h"
#include "src/desktop/x11/connection.h"

namespace panecheck::internal::x11 {

// Their start does not count against a test's timeout; this is for a cold disk on a busy machine.
constexpr Millis kStartPatience{60'000};

// Starts one of the programs of CheckRequirements(), found by its name.
absl::StatusOr<std::unique_ptr<Process>> StartServer(std::vector<std::string> command, Home& home,
                                                     const Variables& more_environment,
                                                     std::vector<int> passed_fds = {});

// Says that a server did not come up, with its last output.
absl::Status DidNotStart(Process& server);

struct XServer {
  std::unique_ptr<Process> process;
  Address address;
  Path authority_file;
};

// Xvfb; or Xorg with its dummy driver for several monitors, since toolkits see only monitors that
// have an output of their own.
absl::StatusOr<XServer> StartXServer(const DesktopOptions& options, Home& home);

struct MessageBus {
  std::unique_ptr<Process> process;
  std::string address;
  UniqueFd ready;  // Gives a line once the bus listens.
};

// One bus serves as the session bus and for accessibility. It starts no service by itself.
absl::StatusOr<MessageBus> StartMessageBus(Home& home);

absl::StatusOr<std::unique_ptr<Process>> StartWindowManager(Home& home, const Variables& display);

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_DESKTOP_X11_SERVERS_H_
