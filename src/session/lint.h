// What is wrong with a session file that loads.
#ifndef PANECHECK_SRC_SESSION_LINT_H_
#define PANECHECK_SRC_SESSION_LINT_H_

#include "panecheck/mcp.h"
#include "src/session/session_file.h"

namespace panecheck::internal::session {

// With the warnings from loading it, by file and line. `tools` are those of a server, if one is
// known.
std::vector<Warning> Lint(const SessionFile& file, const std::vector<ToolInfo>& tools);

struct Uncovered {
  std::string tool;
  // The values of its parameter `action` that nothing covers; none if the whole tool is uncovered.
  std::vector<std::string> actions;
};

// A tool is covered if an assertion wants it to be called, or a script or a step calls it.
std::vector<Uncovered> Coverage(const std::vector<SessionFile>& files,
                                const std::vector<ToolInfo>& tools);

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_LINT_H_
