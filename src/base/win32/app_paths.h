// Programs that are registered under "App Paths" in the registry, and need not be on PATH.

#ifndef PANECHECK_SRC_BASE_WIN32_APP_PATHS_H_
#define PANECHECK_SRC_BASE_WIN32_APP_PATHS_H_

#include <optional>
#include <string>

#include "src/base/files.h"

namespace panecheck::internal::win32 {

struct RegisteredProgram {
  Path file;
  std::string search_path;  // The folders that go before the program's PATH. It may be empty.
};

// `name` may lack its ".exe". The user's own entry wins over the machine's.
std::optional<RegisteredProgram> FindRegistered(const std::string& name);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_APP_PATHS_H_
