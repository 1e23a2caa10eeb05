// How the live servers differ from the recorded ones, in words.
#ifndef PANECHECK_SRC_AGENT_RECORDING_DRIFT_H_
#define PANECHECK_SRC_AGENT_RECORDING_DRIFT_H_

#include <string>
#include <vector>

#include "panecheck/trace.h"
#include "src/agent/recording/rebinding.h"

namespace panecheck::internal {

// Lines for a message, each after a line end: "-" for the recorded and "+" for the live.
std::string Contrast(const Json& recorded, const Json& live);

// A notice for each tool that is gone, new or described differently.
std::vector<std::string> ToolChanges(const Json& recorded, const Json& live);

// Teaches the rebinder a result. Returns how it has changed beyond what is expected, or nothing.
// What the RE2 patterns in `ignored` match does not count.
absl::StatusOr<std::string> ResultChange(const ToolCall& recorded, const ToolCall& live,
                                         const std::vector<std::string>& ignored,
                                         Rebinder& rebinder);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_DRIFT_H_
