// Calls, turns and tools as a recording holds them.
#ifndef PANECHECK_SRC_AGENT_RECORDING_STEPS_H_
#define PANECHECK_SRC_AGENT_RECORDING_STEPS_H_

#include "src/agent/models/model_client.h"
#include "src/agent/recording/tape.h"
#include "src/agent/toolbox.h"

namespace panecheck::internal {

// Moves pictures, sounds and binary resources into files of the tape, and back.
void StoreFiles(Record& result, Tape& tape);
absl::Status RestoreFiles(Record& result, const Tape& tape);

Record CallToRecord(const Performed& performed, Tape& tape);
// Its content has no bytes unless RestoreFiles was called first.
ToolCall CallFromRecord(const Record& record);

// Both leave out the calls.
Record TurnToRecord(const Turn& turn);
Turn TurnFromRecord(const Record& record);

Record NotificationsToRecord(const std::vector<Notification>& notifications);
std::vector<Notification> NotificationsFromRecord(const Record& record);

Record ToolsToRecord(const Toolbox& toolbox,
                     const std::optional<std::vector<std::string>>& allowed);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_STEPS_H_
