// The run context of the running test. Its harnesses and judges all share one recording.
#ifndef PANECHECK_MATCHERS_AGENT_TEST_RECORDING_H_
#define PANECHECK_MATCHERS_AGENT_TEST_RECORDING_H_

#include "src/agent/run_context.h"

namespace panecheck::internal {

// `for_judge` selects the judge's model from the flags instead of the agent's model.
absl::StatusOr<RunContext> CurrentRunContext(bool for_judge = false);

// Runs at the end of each test. Saves a new recording if the test has passed.
void FinishRecording();

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_AGENT_TEST_RECORDING_H_
