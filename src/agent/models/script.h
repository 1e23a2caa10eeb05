// Models that follow a script.
#ifndef PANECHECK_SRC_AGENT_MODELS_SCRIPT_H_
#define PANECHECK_SRC_AGENT_MODELS_SCRIPT_H_

#include "src/agent/models/model_client.h"

namespace panecheck::internal {

// Takes a list of turns: {"text": "..."}, {"tool": "...", "arguments": {...}}, or {"calls": [...]}
// with several of the latter. An error names the turn.
absl::StatusOr<std::vector<ScriptedTurn>> ParseScript(const Json& turns);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_SCRIPT_H_
