// An agent's own command-line program as the driver of a test.
#ifndef PANECHECK_SRC_AGENT_PROGRAMS_H_
#define PANECHECK_SRC_AGENT_PROGRAMS_H_

#include "src/agent/loop.h"

namespace panecheck::internal {

// Runs it once, unattended, with the harness's servers and no others where it allows that. It
// starts its own copy of each stdio server. The trace comes from its standard output, so no log
// that another test might write is ever read.
Answered AskProgram(AgentState& agent, const AgentProgram& program, const Question& question,
                    const RunContext& run_context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_PROGRAMS_H_
