// A YAML test file, a suite of them, or a Markdown scenario: read, checked, and not yet run.
#ifndef PANECHECK_SRC_SESSION_SESSION_FILE_H_
#define PANECHECK_SRC_SESSION_SESSION_FILE_H_

#include <string>
#include <vector>

#include "src/base/files.h"
#include "src/session/keys.h"

namespace panecheck::internal::session {

// A text with {{variables}} in it, and its line in the file.
struct Template {
  std::string text;
  int line = 0;
};

// The extra data that a Markdown scenario has, compared with a YAML session.
struct Scenario {
  std::string id;
  std::string objective;  // For the agent and the judge.
  std::string expected;   // For the judge alone.
  std::vector<Template> criteria;
  std::optional<Millis> timeout;
};

struct SessionSource {
  Path file;  // In a suite, the path of the member file.
  Node session;
  Node variables;
};

struct SessionFile {
  Path path;
  Node root;  // The keys are normalised to their standard spelling.
  std::vector<SessionSource> sessions;
  std::optional<Scenario> scenario;
  std::vector<Path> members;
  std::vector<Warning> warnings;

  int64_t CountTests() const;
  // Finds the entry `name` in "providers", "servers" or "agents". Returns a null node if absent.
  const Node& Named(std::string_view list, const std::string& name) const;
};

// Loading does not expand variables. A problem that would stop a run but leaves the file readable
// is returned as a warning.
absl::StatusOr<SessionFile> LoadSessionFile(const Path& path);

// For a file, returns that file. For a folder, recursively finds the YAML files and scenarios,
// except members of suites. Finding no files is an error.
absl::StatusOr<std::vector<Path>> FindSessionFiles(const Path& file_or_folder);

// markdown.cc
bool IsScenario(std::string_view text);
absl::Status ReadScenario(const std::string& text, SessionFile& file);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_SESSION_FILE_H_
