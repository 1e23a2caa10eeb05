// Starts the X server and the window manager of a private desktop.
#ifndef PANECHECK_SRC_BACKENDS_X11_X_SERVER_H_
#define PANECHECK_SRC_BACKENDS_X11_X_SERVER_H_

#include <memory>
#include <string>

#include "src/backends/linux/servers.h"
#include "src/backends/x11/connection.h"
#include "src/base/process.h"
#include "src/driver/desktop/home.h"

namespace panecheck::internal::x11 {

struct XServer {
  std::unique_ptr<Process> process;
  Address address;
  Path authority_file;
};

// Starts Xvfb. For several monitors it starts Xorg with the dummy driver instead, because toolkits
// detect only monitors that have their own output.
absl::StatusOr<XServer> StartXServer(const DesktopOptions& options, Home& home);

absl::StatusOr<std::unique_ptr<Process>> StartWindowManager(Home& home, const Variables& display);

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_X_SERVER_H_
