// Models that follow a script.
#ifndef PANECHECK_SRC_AGENT_MODELS_SCRIPT_H_
#define PANECHECK_SRC_AGENT_MODELS_SCRIPT_H_

#include "src/agent/models/model_client.h"

namespace panecheck::internal {

// Parses a list of turns. A turn is {"text": "..."}, a call {"tool": "...", "arguments": {...}}, or
// {"calls": [...]} with several calls. An error message names the faulty turn.
absl::StatusOr<std::vector<ScriptedTurn>> ParseScript(const Json& turns);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_SCRIPT_H_
