#ifndef PANECHECK_SRC_AGENT_TRACE_TEXT_H_
#define PANECHECK_SRC_AGENT_TRACE_TEXT_H_

#include "panecheck/trace.h"
#include "src/base/json.h"

namespace panecheck::internal {

// Returns a numbered line for each of the first `most` calls. Each line starts with a newline.
std::string CallTable(const Trace& trace, size_t most);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_TRACE_TEXT_H_
