// Environment variables, and the search for programs on PATH.
#ifndef PANECHECK_SRC_BASE_ENVIRONMENT_H_
#define PANECHECK_SRC_BASE_ENVIRONMENT_H_

#include <map>
#include <optional>
#include <string>

#include "src/base/files.h"

namespace panecheck::internal {

using Variables = std::map<std::string, std::string>;

// Returns an empty string if the variable is not set.
std::string GetVariable(const std::string& name);
// On Windows, where variable names are case-insensitive, the names are returned in upper case.
Variables CurrentVariables();

// The absolute path of an executable file. A name without a slash is looked up on `search_path`,
// and on Windows then among the registered programs.
std::optional<Path> FindProgram(const std::string& name, const std::string& search_path);

// `count` bytes from the system's secure generator.
std::string RandomBytes(size_t count);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_ENVIRONMENT_H_
