#ifndef PANECHECK_SRC_AGENT_OUTCOMES_H_
#define PANECHECK_SRC_AGENT_OUTCOMES_H_

#include <memory>

#include "panecheck/trace.h"
#include "src/base/error.h"

namespace panecheck::internal {

// Refines a call's outcome by what its result says.
class ResultJudge {
 public:
  // It must be called first. Fails on a pattern that is not valid.
  absl::Status Use(const ErrorPatterns& patterns);
  void Judge(ToolCall& call) const;

 private:
  struct Compiled;

  std::shared_ptr<const Compiled> compiled_;
};

absl::Status JudgeResults(std::vector<ToolCall>& calls, const ErrorPatterns& patterns);

// The structured content; or else the text as JSON; or else null.
nlohmann::json ResultAsJson(const ToolCall& call);

double CostOf(const TokenCount& tokens, const Prices& prices);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_OUTCOMES_H_
