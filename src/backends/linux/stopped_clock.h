// Makes a program see a fixed date and time, through libfaketime.
#ifndef PANECHECK_SRC_BACKENDS_LINUX_STOPPED_CLOCK_H_
#define PANECHECK_SRC_BACKENDS_LINUX_STOPPED_CLOCK_H_

#include "src/base/process.h"

namespace panecheck::internal {

// `time` is as in LaunchOptions::clock.
absl::Status StopClock(const std::string& time, Variables& environment);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_LINUX_STOPPED_CLOCK_H_
