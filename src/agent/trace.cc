#include "panecheck/trace.h"

#include <algorithm>
#include <iomanip>

#include "src/agent/trace_text.h"
#include "src/base/text.h"

namespace panecheck {
namespace internal {

std::string CallTable(const Trace& trace, size_t most) {
  std::string table;
  for (size_t i = 0; i < std::min(trace.calls.size(), most); ++i) {
    table += Cat("\n  ", std::setw(3), i + 1, "  ", trace.calls[i]);
  }
  if (trace.calls.size() > most) table += Cat("\n  and ", trace.calls.size() - most, " more");
  return table;
}

}  // namespace internal

TraceMetrics Measure(const Trace& trace, int fewest_calls) {
  TraceMetrics metrics;
  for (const ToolCall& call : trace.calls) {
    ++metrics.total_calls;
    if (call.outcome == CallOutcome::kUnfinished) continue;
    ++(call.outcome == CallOutcome::kSuccess           ? metrics.valid_calls
       : call.outcome == CallOutcome::kValidationError ? metrics.invalid_calls
                                                       : metrics.failed_calls);
  }
  const int64_t further = std::max<int64_t>(int64_t{metrics.total_calls} - fewest_calls, 0);
  const int64_t loss =
      15 * further + int64_t{10} * metrics.invalid_calls + int64_t{15} * metrics.failed_calls;
  const bool idle = trace.calls.empty() && fewest_calls > 0;
  metrics.efficiency = idle ? 0 : static_cast<int>(std::max<int64_t>(100 - loss, 0));
  return metrics;
}

std::ostream& operator<<(std::ostream& out, CallOutcome outcome) {
  constexpr std::array kNames = {"success", "validation_error", "execution_error", "protocol_error",
                                 "unfinished"};
  return out << kNames.at(static_cast<size_t>(outcome));
}

std::ostream& operator<<(std::ostream& out, const ToolCall& call) {
  const std::string name =
      internal::Quote(call.server.empty() ? call.tool : call.server + "/" + call.tool, 80);
  out << name.substr(1, name.size() - 2) << " " << internal::ShortJson(call.arguments, 80) << ": "
      << call.outcome;
  if (call.exit_code.value_or(0) != 0) out << ", exit code " << *call.exit_code;
  if (call.outcome != CallOutcome::kSuccess && !call.result.empty())
    out << ", " << internal::Quote(call.result, 80);
  return out;
}

std::ostream& operator<<(std::ostream& out, const Trace& trace) {
  constexpr size_t kCallsShown = 20;
  out << "a trace of " << internal::Plural(static_cast<int64_t>(trace.calls.size()), "call");
  return out << internal::CallTable(trace, kCallsShown) << (trace.calls.empty() ? "" : "\n ");
}

}  // namespace panecheck
