#include "src/base/environment.h"

#include <unistd.h>

#include <cstdlib>
#include <random>

#include "src/base/text.h"

namespace panecheck::internal {

std::string GetVariable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

Variables CurrentVariables() {
  Variables variables;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

std::optional<Path> FindProgram(const std::string& name, const std::string& search_path) {
  const bool has_folder = name.find('/') != std::string::npos;
  const std::string folders = search_path.empty() ? "/usr/local/bin:/usr/bin:/bin" : search_path;
  for (const std::string& folder : Split(has_folder ? "" : folders, ':')) {
    std::error_code error;
    const Path candidate = std::filesystem::absolute(Path(folder) / name, error);
    if (!error && access(candidate.c_str(), X_OK) == 0 && !IsFolder(candidate)) return candidate;
  }
  return std::nullopt;
}

std::string RandomBytes(size_t count) {
  std::random_device source("/dev/urandom");
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(source());
  return bytes;
}

}  // namespace panecheck::internal
