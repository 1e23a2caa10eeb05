// Matchers for one call.

#include <algorithm>

#include "matchers/core/explained.h"
#include "panecheck/trace_matchers.h"
#include "src/agent/json_path.h"
#include "src/agent/outcomes.h"
#include "src/agent/trace_text.h"
#include "src/base/text.h"

namespace panecheck {

using internal::Cat;
using testing::DescribeMatcher;

namespace internal {

JsonValue::JsonValue(const nlohmann::json& value)
    : std::string(value.is_string() ? StringOf(value) : DumpLine(value)), json_(&value) {}

JsonMatcher EqualsJson(const nlohmann::json& expected) {
  return {[expected](const Json& value) { return value == expected; },
          "is equal to " + ShortJson(expected, 200)};
}

CallMatcher HasAt(bool in_result, std::string_view path, JsonMatcher matcher) {
  const absl::StatusOr<JsonPath> parsed = JsonPath::Parse(path);
  // Report an invalid path as a test failure, because `Not` would turn a mismatch into a pass.
  if (!parsed.ok()) ADD_FAILURE() << Explain(parsed.status());
  const std::string place = Cat(in_result ? "result at " : "argument ", Quote(path));
  const std::string wanted =
      place + (matcher.description.empty() ? "" : " that " + matcher.description);
  return Explained<ToolCall>(
      Cat(in_result ? "has a " : "has an ", wanted), "has no " + wanted,
      [=, matches = std::move(matcher.matches)](const ToolCall& call, std::string& why) {
        if (!parsed.ok()) return false;
        const Json root = in_result ? ResultAsJson(call) : call.arguments;
        const auto values = root.is_null() ? std::vector<const Json*>() : parsed->Select(root);
        if (values.empty()) {
          why = Cat("which has no ", place, in_result ? " in " + Quote(call.result, 120) : "");
        } else {
          why = Cat("whose ", place, " is ", ShortJson(*values[0], 200),
                    values.size() > 1 ? Cat(", and ", values.size() - 1, " more") : "");
        }
        return std::any_of(values.begin(), values.end(),
                           [&](const Json* value) { return matches(*value); });
      });
}

}  // namespace internal

namespace {

template <typename T, typename Field>
CallMatcher HasField(const char* noun, Field ToolCall::*field, const testing::Matcher<T>& matcher) {
  return internal::Explained<ToolCall>(
      Cat("has ", noun, " that ", DescribeMatcher<T>(matcher)),
      Cat("has ", noun, " that ", DescribeMatcher<T>(matcher, true)),
      [=](const ToolCall& call, std::string& why) {
        why = Cat("which has ", noun, " of ", internal::Quote(Cat(call.*field)));
        return matcher.Matches(call.*field);
      });
}

}  // namespace

CallMatcher HasArgument(std::string_view path) {
  return internal::HasAt(false, path, {[](const nlohmann::json&) { return true; }, ""});
}

CallMatcher HasResult(const testing::Matcher<const std::string&>& text) {
  return HasField("a result", &ToolCall::result, text);
}

CallMatcher HasOutcome(const testing::Matcher<CallOutcome>& outcome) {
  return HasField("an outcome", &ToolCall::outcome, outcome);
}

CallMatcher OnServer(const testing::Matcher<const std::string&>& server) {
  return HasField("a server", &ToolCall::server, server);
}

}  // namespace panecheck
