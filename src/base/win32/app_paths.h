// Programs that are registered under "App Paths" in the registry, and need not be on PATH.

#ifndef PANECHECK_SRC_BASE_WIN32_APP_PATHS_H_
#define PANECHECK_SRC_BASE_WIN32_APP_PATHS_H_

#include <optional>
#include <string>

#include "src/base/files.h"

namespace panecheck::internal::win32 {

struct RegisteredProgram {
  Path file;
  std::string search_path;  // Folders to prepend to the program's PATH. May be empty.
};

// The ".exe" in `name` is optional. The per-user entry has priority over the machine-wide entry.
std::optional<RegisteredProgram> FindRegistered(const std::string& name);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_APP_PATHS_H_
