// Runs an agent's own command-line program, such as Codex, as the agent of a test.
#ifndef PANECHECK_SRC_AGENT_PROGRAMS_H_
#define PANECHECK_SRC_AGENT_PROGRAMS_H_

#include "src/agent/loop.h"

namespace panecheck::internal {

// Runs the program once, unattended, with the harness's servers. Other servers are disabled if the
// program allows that. The program starts its own copy of each stdio server. The trace is read from
// standard output, never from a log file that another test might write.
AskResult AskProgram(AgentState& agent, const AgentProgram& program, const Question& question,
                     const RunContext& run_context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_PROGRAMS_H_
