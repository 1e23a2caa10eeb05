#ifndef PANECHECK_SRC_AGENT_OUTCOMES_H_
#define PANECHECK_SRC_AGENT_OUTCOMES_H_

#include <memory>

#include "panecheck/trace.h"
#include "src/base/error.h"

namespace panecheck::internal {

// Refines the outcome of a call by matching its result against error patterns.
class ResultJudge {
 public:
  // Must be called before Judge(). Fails if a pattern is invalid.
  absl::Status Use(const ErrorPatterns& patterns);
  void Judge(ToolCall& call) const;

 private:
  struct Compiled;

  std::shared_ptr<const Compiled> compiled_;
};

absl::Status JudgeResults(std::vector<ToolCall>& calls, const ErrorPatterns& patterns);

// Returns the structured content if present, otherwise the text parsed as JSON, otherwise null.
nlohmann::json ResultAsJson(const ToolCall& call);

double CostOf(const TokenCount& tokens, const Prices& prices);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_OUTCOMES_H_
