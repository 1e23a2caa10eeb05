#ifndef PANECHECK_SRC_AGENT_TRACE_TEXT_H_
#define PANECHECK_SRC_AGENT_TRACE_TEXT_H_

#include "panecheck/trace.h"
#include "src/base/json.h"

namespace panecheck::internal {

// A numbered line for each of the first calls, each after a line end.
std::string CallTable(const Trace& trace, size_t most);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_TRACE_TEXT_H_
