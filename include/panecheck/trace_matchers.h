// Matchers for a Trace and for one ToolCall. They are pure, and compose with all of gMock's.
#ifndef PANECHECK_TRACE_MATCHERS_H_
#define PANECHECK_TRACE_MATCHERS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "panecheck/internal/json_matcher.h"
#include "panecheck/trace.h"

namespace panecheck {

using CallMatcher = ::testing::Matcher<const ToolCall&>;
using TraceMatcher = ::testing::Matcher<const Trace&>;

namespace internal {

CallMatcher HasAt(bool in_result, std::string_view path, JsonMatcher matcher);

}  // namespace internal

// ---- One call ----

// A path is a name, such as "file.path" or "items[0]", or a JSONPath such as "$..id" or
// "$.items[*].name"; of several values one must match. A path that cannot be parsed fails the test.
// The matcher may be a plain value, or one for strings or numbers.
template <typename M>
CallMatcher HasArgument(std::string_view path, const M& matcher) {
  return internal::HasAt(false, path, internal::ToJsonMatcher(matcher));
}
CallMatcher HasArgument(std::string_view path);

// In the structured content of the result, or else in its text read as JSON.
template <typename M>
CallMatcher HasResult(std::string_view path, const M& matcher) {
  return internal::HasAt(true, path, internal::ToJsonMatcher(matcher));
}
CallMatcher HasResult(const ::testing::Matcher<const std::string&>& text);

CallMatcher HasOutcome(const ::testing::Matcher<CallOutcome>& outcome);
CallMatcher OnServer(const ::testing::Matcher<const std::string&>& server);

// A call to a tool, by its name or its full name, for which all the matchers hold.
class CallTo {
 public:
  template <typename Name, typename... Matchers,
            typename = std::enable_if_t<std::is_convertible_v<const Name&, std::string_view>>>
  CallTo(const Name& tool, const Matchers&... matchers)  // NOLINT(google-explicit-constructor)
      : tool_(tool), matchers_{::testing::SafeMatcherCast<const ToolCall&>(matchers)...} {}

  const std::string& tool() const { return tool_; }
  const std::vector<CallMatcher>& matchers() const { return matchers_; }

 private:
  std::string tool_;
  std::vector<CallMatcher> matchers_;
};

// ---- The calls of a trace ----

class CalledToolMatcher {
 public:
  using is_gtest_matcher = void;

  explicit CalledToolMatcher(CallTo call) : call_(std::move(call)) {}

  // How many calls must match, in place of at least one.
  TraceMatcher Times(const ::testing::Matcher<int>& count) const;

  bool MatchAndExplain(const Trace& trace, std::ostream* out) const;
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

 private:
  CallTo call_;
};

//   EXPECT_THAT(trace, pc::CalledTool("add", pc::HasArgument("a", Gt(1))).Times(2));
//
// A failed call counts too, unless HasOutcome says otherwise.
template <typename... Matchers>
CalledToolMatcher CalledTool(std::string_view tool, const Matchers&... matchers) {
  return CalledToolMatcher(CallTo(tool, matchers...));
}

// In these, each call of the trace can stand for only one of the list.
//
//   EXPECT_THAT(trace, pc::CalledInOrder({"list", {"read", pc::HasArgument("path", "a.txt")}}));
TraceMatcher CalledInOrder(std::vector<CallTo> calls);     // Others may come between.
TraceMatcher CalledExactly(std::vector<CallTo> calls);     // These, in this order, and no others.
TraceMatcher CalledInAnyOrder(std::vector<CallTo> calls);  // These, and no others.
TraceMatcher CalledAtLeast(std::vector<CallTo> calls);     // These and maybe others, in any order.
TraceMatcher CalledAtMost(std::vector<CallTo> calls);      // Some of these, and no others.

// ---- The whole trace ----

TraceMatcher NoHallucinatedTools();
// Every call has succeeded, and the session had no error of its own.
TraceMatcher NoErrors();
TraceMatcher HasAnswer(const ::testing::Matcher<const std::string&>& answer);
// `fewest_calls` is how many the task needs at best. See TraceMetrics.
TraceMatcher HasEfficiency(const ::testing::Matcher<int>& score, int fewest_calls = 1);

// A trace that does not tell the figure matches none of these.
TraceMatcher HasLatency(const ::testing::Matcher<std::chrono::microseconds>& duration);
TraceMatcher HasTokens(const ::testing::Matcher<std::int64_t>& total);
TraceMatcher HasCost(const ::testing::Matcher<double>& cost);

}  // namespace panecheck

#endif  // PANECHECK_TRACE_MATCHERS_H_
