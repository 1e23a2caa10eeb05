#include "src/agent/step_summary.h"

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

Json CallsToJson(const Trace& trace) {
  constexpr size_t kLongestResult = 100'000;
  Json calls = Json::array();
  for (const ToolCall& call : trace.calls) {
    calls.push_back(
        {{"tool", call.tool},
         {"server", call.server},
         {"arguments", RedactedArguments(call.arguments)},
         {"outcome", Cat(call.outcome)},
         {"result", call.result.substr(0, kLongestResult)},
         {"duration_ms", static_cast<double>(call.duration.value_or(Millis(0)).count()) / 1000}});
  }
  return calls;
}

}  // namespace

void SetTrace(AgentStep& step, const Trace& trace) {
  step.answer = trace.answer;
  step.calls = CallsToJson(trace);
  step.duration = std::chrono::duration_cast<Millis>(trace.duration.value_or(Millis(0)));
  if (trace.tokens) step.tokens = trace.tokens->total();
}

}  // namespace panecheck::internal
