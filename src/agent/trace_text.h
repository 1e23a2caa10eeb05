#ifndef PANECHECK_SRC_AGENT_TRACE_TEXT_H_
#define PANECHECK_SRC_AGENT_TRACE_TEXT_H_

#include "panecheck/trace.h"

namespace panecheck::internal {

// JSON on one line, cut after `limit` characters.
std::string Brief(const nlohmann::json& value, size_t limit);

// A numbered line for each of the first calls, each after a line end.
std::string CallTable(const Trace& trace, size_t most);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_TRACE_TEXT_H_
