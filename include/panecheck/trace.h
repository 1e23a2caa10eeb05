// What an agent did: its tool calls, its answer and what they cost.
#ifndef PANECHECK_TRACE_H_
#define PANECHECK_TRACE_H_

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "panecheck/mcp.h"

namespace panecheck {

enum class CallOutcome {
  kSuccess,
  kValidationError,  // The arguments were wrong.
  kExecutionError,   // The tool ran and failed.
  kProtocolError,    // There is no such tool, or the request itself failed.
  kUnfinished,       // The call was cancelled, or its log ends before the result.
};

struct ToolCall {
  std::string tool;
  std::string server;     // Empty for an agent's own tools, such as its shell.
  std::string full_name;  // As the agent spells it, such as "mcp__files__read".
  // An object. Arguments that are no JSON object are kept as they came.
  nlohmann::json arguments = nlohmann::json::object();
  std::string result;         // Its text parts, one after another; or the error.
  nlohmann::json structured;  // Its structured content, or null.
  int images = 0;
  // Of a shell command. Agents disagree on whether one that is not 0 makes the call a failure.
  std::optional<int> exit_code;
  std::optional<std::chrono::microseconds> duration;
  CallOutcome outcome = CallOutcome::kUnfinished;
  bool invented = false;  // The model made the tool up.
  // Not from a log: all parts of the result, and what the server sent meanwhile.
  std::vector<Content> content = {};
  std::vector<Notification> notifications = {};
};

struct TokenCount {
  std::int64_t input = 0;  // With those that were cached.
  std::int64_t cached = 0;
  std::int64_t output = 0;

  std::int64_t total() const { return input + output; }
};

// What its source does not tell is unset, and never zero.
struct Trace {
  std::vector<ToolCall> calls;  // In the order in which they began, those of subagents too.
  std::string answer;           // The last thing that the agent said.
  std::optional<std::chrono::microseconds> duration;
  std::optional<TokenCount> tokens;
  std::optional<double> cost;
  std::vector<std::string> errors;   // Of the session itself.
  std::vector<std::string> notices;  // What could not be read.
  std::string source;                // Such as "claude-transcript" or "scripted".
};

// For a million tokens, in any currency.
struct Prices {
  double input = 0;
  double output = 0;
  std::optional<double> cached = std::nullopt;  // By default as `input`.
};

// RE2 patterns for the text of a result. Many servers report an error inside a result that they
// call a success; a JSON object with `"ok": false` counts as one too. Only MCP tools are judged
// this way, since a shell or a file may say anything.
struct ErrorPatterns {
  // These make a call invalid: those in `validation` always, and those in `validation_if_failed`
  // if it has failed anyway.
  std::vector<std::string> validation = {R"(^[^\pL\pN]*Validation Error:)"};
  std::vector<std::string> validation_if_failed = {
      R"((?i)validation ?(error|failed)|invalid (arguments?|param(eter)?s?)\b)"};
  std::vector<std::string> execution = {R"(^[^\pL\pN{\["]*Error:)"};
};

struct TraceMetrics {
  int total_calls = 0;
  int valid_calls = 0;    // Those that succeeded.
  int invalid_calls = 0;  // With wrong arguments.
  int failed_calls = 0;   // With an error of execution or protocol.
  // 100, less 15 for each call beyond the fewest that the task needs, 10 for each invalid call and
  // 15 for each failed one. It is 0 if the task needs a call and none was made.
  int efficiency = 0;
};

TraceMetrics Measure(const Trace& trace, int fewest_calls = 1);

std::ostream& operator<<(std::ostream& out, CallOutcome outcome);  // validation_error
std::ostream& operator<<(std::ostream& out, const ToolCall& call);
// A short table of the calls.
std::ostream& operator<<(std::ostream& out, const Trace& trace);

}  // namespace panecheck

#endif  // PANECHECK_TRACE_H_
