#include "src/agent/outcomes.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>

#include "src/agent/loose_json.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

class Patterns {
 public:
  Patterns(const std::vector<std::string>& patterns, absl::Status& status) {
    for (const std::string& pattern : patterns) {
      const RE2& compiled = compiled_.emplace_back(pattern, RE2::Quiet);
      if (compiled.ok()) continue;
      status.Update(Error(
          ErrorCode::kInvalidArgument,
          Cat("The error pattern ", Quote(pattern), " is not valid RE2: ", compiled.error(), ".")));
    }
  }

  bool Match(const std::string& text) const {
    return std::any_of(compiled_.begin(), compiled_.end(),
                       [&](const RE2& one) { return RE2::PartialMatch(text, one); });
  }

 private:
  std::deque<RE2> compiled_;
};

bool SaysNotOk(const ToolCall& call) {
  if (call.structured.is_null() && call.result.find("\"ok\"") == std::string::npos) return false;
  return At(ResultAsJson(call), "ok") == false;
}

}  // namespace

nlohmann::json ResultAsJson(const ToolCall& call) {
  return call.structured.is_null() ? ParseJson(call.result).value_or(nullptr) : call.structured;
}

absl::Status JudgeResults(std::vector<ToolCall>& calls, const ErrorPatterns& patterns) {
  absl::Status status;
  const Patterns validation(patterns.validation, status);
  const Patterns validation_if_failed(patterns.validation_if_failed, status);
  const Patterns execution(patterns.execution, status);
  // How the agents and the official SDKs word it.
  const Patterns no_such_tool(
      {R"((?i)^.{0,60}(no such tool|unknown tool|unsupported (custom tool )?call|tool ['"`]?[\w.-]+['"`]? (not found|does not exist)))"},
      status);
  PC_RETURN_IF_ERROR(status);
  for (ToolCall& call : calls) {
    CallOutcome& outcome = call.outcome;
    if (outcome == CallOutcome::kSuccess && !call.server.empty()) {
      if (validation.Match(call.result) || execution.Match(call.result) || SaysNotOk(call)) {
        outcome = CallOutcome::kExecutionError;
      }
    }
    // A command that has run had valid arguments, whatever it printed.
    if (outcome != CallOutcome::kExecutionError || call.exit_code) continue;
    call.invented = no_such_tool.Match(call.result);
    if (call.invented) {
      outcome = CallOutcome::kProtocolError;
    } else if (validation.Match(call.result) || validation_if_failed.Match(call.result)) {
      outcome = CallOutcome::kValidationError;
    }
  }
  return absl::OkStatus();
}

double CostOf(const TokenCount& tokens, const Prices& prices) {
  const auto millions = [](int64_t count) { return static_cast<double>(count) / 1e6; };
  return millions(tokens.input - tokens.cached) * prices.input +
         millions(tokens.cached) * prices.cached.value_or(prices.input) +
         millions(tokens.output) * prices.output;
}

}  // namespace panecheck::internal
