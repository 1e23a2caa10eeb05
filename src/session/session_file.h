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

// What a Markdown scenario has beyond a session.
struct Scenario {
  std::string id;
  std::string objective;  // For the agent and the judge.
  std::string expected;   // For the judge alone.
  std::vector<Template> criteria;
  std::optional<Millis> timeout;
};

struct SessionSource {
  Path file;  // In a suite, the member's.
  Node session;
  Node variables;
};

struct SessionFile {
  Path path;
  Node root;  // Its keys have their proper spelling.
  std::vector<SessionSource> sessions;
  std::optional<Scenario> scenario;
  std::vector<Path> members;
  std::vector<Warning> warnings;

  int64_t CountTests() const;
  // The entry of the list "providers", "servers" or "agents"; or a null node.
  const Node& Named(std::string_view list, const std::string& name) const;
};

// It needs no variable to be set. What would stop a run, but leaves the file readable, is among the
// warnings.
absl::StatusOr<SessionFile> LoadSessionFile(const Path& path);

// A file itself; or the YAML files and scenarios in a folder and those below it, without suites'
// members. Finding none is an error.
absl::StatusOr<std::vector<Path>> FindSessionFiles(const Path& file_or_folder);

// markdown.cc
bool IsScenario(std::string_view text);
absl::Status ReadScenario(const std::string& text, SessionFile& file);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_SESSION_FILE_H_
