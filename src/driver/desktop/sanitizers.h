// Sanitizers and coverage in the programs that we start: their options, and their reports.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_SANITIZERS_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_SANITIZERS_H_

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/process.h"

namespace panecheck::internal {

// A sanitizer adds a dot and the process id to its log_path.
struct SanitizerLogs {
  std::vector<Path> prefixes;
  bool shared = false;  // The user chose the paths, so other tests may write there too.
};

// Puts our defaults before the user's own options in `spec.environment`, so that those win. Reports
// go to `own_log` unless the user has chosen a log_path, because a wrapper or a daemon may discard
// standard error.
SanitizerLogs ConfigureSanitizers(ProcessSpec& spec, const Path& own_log);

// Programs run in a home folder that is removed later. This makes the relative paths in inherited
// sanitizer and coverage settings count from our own working folder.
void ResolveInstrumentationPaths(Variables& inherited);

// The text of the logs. Of shared logs, only those of `processes` are read.
std::string ReadSanitizerLogs(const SanitizerLogs& logs, const std::set<int>& processes);

// The lines of the first report of a sanitizer or of Valgrind in `text`. Empty if there is none.
std::vector<std::string> FindSanitizerReport(std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_SANITIZERS_H_
