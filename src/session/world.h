// The desktop that a session acts on. src/tools provides it to programs that link the desktop.
#ifndef PANECHECK_SRC_SESSION_WORLD_H_
#define PANECHECK_SRC_SESSION_WORLD_H_

#include <memory>

#include "panecheck/mcp.h"
#include "panecheck/pixels.h"
#include "src/results/witness.h"
#include "src/session/scope.h"

namespace panecheck::internal::session {

class World {
 public:
  virtual ~World() = default;

  // What a server needs in its environment to work on this desktop.
  virtual absl::StatusOr<Variables> Environment() = 0;
  // For a server of the type panecheck.
  virtual absl::StatusOr<McpServer> Tools(const Node& server, Scope& scope,
                                          ServerOptions options) = 0;
  // Which monitor the agent is to work on, in a sentence.
  virtual absl::StatusOr<std::string> Briefing() = 0;
  // Once the screen has stopped changing, or has had its time to.
  virtual absl::StatusOr<Snapshot> Look() = 0;
  virtual Witness& witness() = 0;
};

struct WorldOptions {
  const Node& desktop;
  Path output_folder;
  std::map<std::string, std::string> apps;  // They come before those of the file.
  Millis timeout;
  bool current_display;
};

using WorldMaker = absl::StatusOr<std::unique_ptr<World>> (*)(const WorldOptions& options);

// Null until it is set.
WorldMaker& TheWorldMaker();

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_WORLD_H_
