#ifndef PANECHECK_SRC_AGENT_OUTCOMES_H_
#define PANECHECK_SRC_AGENT_OUTCOMES_H_

#include "panecheck/trace.h"
#include "src/base/error.h"

namespace panecheck::internal {

// Refines each call's outcome by what its result says. Fails on a pattern that is not valid.
absl::Status JudgeResults(std::vector<ToolCall>& calls, const ErrorPatterns& patterns);

// The structured content; or else the text as JSON; or else null.
nlohmann::json ResultAsJson(const ToolCall& call);

double CostOf(const TokenCount& tokens, const Prices& prices);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_OUTCOMES_H_
