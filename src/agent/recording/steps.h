// Converts calls, turns and tools to and from the JSON format of a recording.
#ifndef PANECHECK_SRC_AGENT_RECORDING_STEPS_H_
#define PANECHECK_SRC_AGENT_RECORDING_STEPS_H_

#include "src/agent/models/model_client.h"
#include "src/agent/recording/recording.h"
#include "src/agent/tool_registry.h"

namespace panecheck::internal {

// Moves pictures, sounds and binary resources into files of the recording, and back.
void StoreFiles(Json& result, Recording& recording);
absl::Status RestoreFiles(Json& result, const Recording& recording);

Json CallToJson(const CompletedCall& performed, Recording& recording);
// The call's content has no binary data unless RestoreFiles() was called first.
ToolCall CallFromJson(const Json& record);

// Neither function converts the calls of the turn.
Json TurnToJson(const Turn& turn);
Turn TurnFromJson(const Json& record);

Json NotificationsToJson(const std::vector<Notification>& notifications);
std::vector<Notification> NotificationsFromJson(const Json& record);

Json ToolsToJson(const ToolRegistry& tools, const std::optional<std::vector<std::string>>& allowed);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_STEPS_H_
