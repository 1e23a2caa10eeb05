// The running test as the stage of harnesses and judges. They share its one recording.
#ifndef PANECHECK_MATCHERS_AGENT_TEST_STAGE_H_
#define PANECHECK_MATCHERS_AGENT_TEST_STAGE_H_

#include "src/agent/stage.h"

namespace panecheck::internal {

// The flags' models are for an agent, or for a judge.
absl::StatusOr<Stage> CurrentStage(bool for_judge = false);

// Is called at the end of each test. It saves a new recording, if the test has passed.
void FinishRecording();

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_AGENT_TEST_STAGE_H_
