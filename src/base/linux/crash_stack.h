// Turns the snapshot of a crashed thread into a stack trace, with gdb.
#ifndef PANECHECK_SRC_BASE_LINUX_CRASH_STACK_H_
#define PANECHECK_SRC_BASE_LINUX_CRASH_STACK_H_

#include <string>
#include <vector>

#include "src/base/linux/tracer.h"

namespace panecheck::internal {

// One line for each frame. It is empty if gdb is not installed, or cannot read the snapshot.
std::vector<std::string> StackTraceOf(const CrashSnapshot& crash);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LINUX_CRASH_STACK_H_
