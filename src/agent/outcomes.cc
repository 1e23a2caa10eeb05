#include "src/agent/outcomes.h"

#include <re2/re2.h>

#include <algorithm>
#include <deque>

#include "src/base/json.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

bool SaysNotOk(const ToolCall& call) {
  if (call.structured.is_null() && call.result.find("\"ok\"") == std::string::npos) return false;
  return At(ResultAsJson(call), "ok") == false;
}

}  // namespace

nlohmann::json ResultAsJson(const ToolCall& call) {
  return call.structured.is_null() ? ParseJson(call.result).value_or(nullptr) : call.structured;
}

struct ResultJudge::Compiled {
  class Patterns {
   public:
    Patterns(const std::vector<std::string>& patterns, absl::Status& status) {
      for (const std::string& pattern : patterns) {
        const RE2& compiled = compiled_.emplace_back(pattern, RE2::Quiet);
        if (compiled.ok()) continue;
        status.Update(Invalid(Cat("The error pattern ", Quote(pattern),
                                  " is not valid RE2: ", compiled.error(), ".")));
      }
    }

    bool Match(const std::string& text) const {
      return std::any_of(compiled_.begin(), compiled_.end(),
                         [&](const RE2& one) { return RE2::PartialMatch(text, one); });
    }

   private:
    std::deque<RE2> compiled_;
  };

  ErrorPatterns source;
  absl::Status status = {};
  Patterns validation{source.validation, status};
  Patterns validation_if_failed{source.validation_if_failed, status};
  Patterns execution{source.execution, status};
};

absl::Status ResultJudge::Use(const ErrorPatterns& patterns) {
  const auto lists = [](const ErrorPatterns& of) {
    return std::tie(of.validation, of.validation_if_failed, of.execution);
  };
  if (compiled_ == nullptr || lists(compiled_->source) != lists(patterns)) {
    compiled_ = std::shared_ptr<Compiled>(new Compiled{patterns});
  }
  return compiled_->status;
}

void ResultJudge::Judge(ToolCall& call) const {
  // The messages that agents and the official SDKs use for an unknown tool.
  static const RE2* const kNoSuchTool = new RE2(
      R"((?i)^.{0,60}(no such tool|unknown tool|unsupported (custom tool )?call|tool ['"`]?[\w.-]+['"`]? (not found|does not exist)))");
  const Compiled& patterns = *compiled_;
  CallOutcome& outcome = call.outcome;
  if (outcome == CallOutcome::kSuccess && !call.server.empty()) {
    if (patterns.validation.Match(call.result) || patterns.execution.Match(call.result) ||
        SaysNotOk(call)) {
      outcome = CallOutcome::kExecutionError;
    }
  }
  // A command with an exit code did run, so its arguments were valid, whatever it printed.
  if (outcome != CallOutcome::kExecutionError || call.exit_code) return;
  call.invented = RE2::PartialMatch(call.result, *kNoSuchTool);
  if (call.invented) {
    outcome = CallOutcome::kProtocolError;
  } else if (patterns.validation.Match(call.result) ||
             patterns.validation_if_failed.Match(call.result)) {
    outcome = CallOutcome::kValidationError;
  }
}

absl::Status JudgeResults(std::vector<ToolCall>& calls, const ErrorPatterns& patterns) {
  ResultJudge judge;
  PC_RETURN_IF_ERROR(judge.Use(patterns));
  for (ToolCall& call : calls) judge.Judge(call);
  return absl::OkStatus();
}

double CostOf(const TokenCount& tokens, const Prices& prices) {
  const auto millions = [](int64_t count) { return static_cast<double>(count) / 1e6; };
  return millions(tokens.input - tokens.cached) * prices.input +
         millions(tokens.cached) * prices.cached.value_or(prices.input) +
         millions(tokens.output) * prices.output;
}

}  // namespace panecheck::internal
