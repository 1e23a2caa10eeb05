// The running test as the stage of harnesses and judges. They share its one recording.
#ifndef PANECHECK_MATCHERS_AGENT_TEST_RECORDING_H_
#define PANECHECK_MATCHERS_AGENT_TEST_RECORDING_H_

#include "src/agent/run_context.h"

namespace panecheck::internal {

// The flags' models are for an agent, or for a judge.
absl::StatusOr<RunContext> CurrentRunContext(bool for_judge = false);

// Is called at the end of each test. It saves a new recording, if the test has passed.
void FinishRecording();

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_AGENT_TEST_RECORDING_H_
