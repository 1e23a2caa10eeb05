// Converts a trace to the form that is stored in a test's result.

#ifndef PANECHECK_SRC_AGENT_STEP_SUMMARY_H_
#define PANECHECK_SRC_AGENT_STEP_SUMMARY_H_

#include "panecheck/trace.h"
#include "src/results/agent_step.h"

namespace panecheck::internal {

// Sets the answer, the calls, the duration and the tokens.
void SetTrace(AgentStep& step, const Trace& trace);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_STEP_SUMMARY_H_
