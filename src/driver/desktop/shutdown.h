// The end of a test: checking that its programs are well, and ending them as a user would.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_SHUTDOWN_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_SHUTDOWN_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "src/driver/desktop/desktop_driver.h"

namespace panecheck::internal {

// Gives the program time to react to the last action. Then it is an error if the program has a
// fault that is not yet reported, has hung, or shows an error box that the test has not looked at.
// `timeout` is the time to respond. Without it the program may hang.
absl::Status CheckProgram(const std::shared_ptr<DesktopDriver>& desktop, RunningProgram& program,
                          std::optional<Millis> timeout);

// Closes the program's windows and discards its unsaved changes, so that it runs its exit code,
// checks for leaks and writes its coverage data. Whatever is left after that is terminated, with a
// call of `notify`. It is an error if the program hangs, or has a fault that is not yet reported.
absl::Status EndProgram(const std::shared_ptr<DesktopDriver>& desktop, RunningProgram& program,
                        std::optional<Millis> timeout,
                        const std::function<void(const std::string&)>& notify);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_SHUTDOWN_H_
