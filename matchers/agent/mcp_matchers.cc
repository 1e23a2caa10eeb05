#include "panecheck/mcp_matchers.h"

#include <algorithm>

#include "matchers/core/explained.h"
#include "src/agent/json_path.h"
#include "src/base/text.h"

namespace panecheck {

using internal::Explained;
using internal::Quote;
using testing::DescribeMatcher;
using testing::Matcher;

namespace internal {

NotificationMatcher HasParameterAt(std::string_view path, JsonMatcher matcher) {
  const absl::StatusOr<JsonPath> parsed = JsonPath::Parse(path);
  // Report an invalid path as a test failure, because `Not` would turn a mismatch into a pass.
  if (!parsed.ok()) ADD_FAILURE() << Explain(parsed.status());
  const std::string wanted = Cat("parameter ", Quote(path), " that ", matcher.description);
  return Explained<Notification>(
      "has a " + wanted, "has no " + wanted,
      [parsed, matches = std::move(matcher.matches)](const Notification& notification,
                                                     std::string&) {
        if (!parsed.ok()) return false;
        const std::vector<const Json*> values = parsed->Select(notification.params);
        return std::any_of(values.begin(), values.end(),
                           [&](const Json* value) { return matches(*value); });
      });
}

Matcher<const std::vector<Notification>&> NotifiedWith(std::string_view method,
                                                       std::vector<NotificationMatcher> matchers) {
  std::string wanted = "notification " + Quote(method);
  for (const NotificationMatcher& matcher : matchers) {
    wanted += (&matcher == matchers.data() ? " that " : " and ") +
              DescribeMatcher<const Notification&>(matcher);
  }
  return Explained<std::vector<Notification>>(
      "has a " + wanted, "has no " + wanted,
      [method = std::string(method), matchers = std::move(matchers)](
          const std::vector<Notification>& all, std::string&) {
        return std::any_of(all.begin(), all.end(), [&](const Notification& one) {
          return one.method == method &&
                 std::all_of(matchers.begin(), matchers.end(),
                             [&](auto& matcher) { return matcher.Matches(one); });
        });
      });
}

}  // namespace internal

Matcher<const Content&> IsTextContent(const Matcher<const std::string&>& text) {
  const std::string wanted = "text that " + DescribeMatcher<const std::string&>(text);
  return Explained<Content>(
      "is " + wanted, "is no " + wanted, [text](const Content& part, std::string&) {
        return (part.type == "text" || (part.type == "resource" && part.data.empty())) &&
               text.Matches(part.text);
      });
}

Matcher<const Content&> IsBinaryContent(const Matcher<const std::string&>& mime_type) {
  const std::string wanted =
      "bytes of a type that " + DescribeMatcher<const std::string&>(mime_type);
  return Explained<Content>("has " + wanted, "has no " + wanted,
                            [mime_type](const Content& part, std::string&) {
                              return !part.data.empty() && mime_type.Matches(part.mime_type);
                            });
}

CallMatcher HasContent(const Matcher<const Content&>& part) {
  const std::string wanted = "part in its result that " + DescribeMatcher<const Content&>(part);
  return Explained<ToolCall>(
      "has a " + wanted, "has no " + wanted, [part](const ToolCall& call, std::string& why) {
        why = "whose result is " + testing::PrintToString(call.content);
        return std::any_of(call.content.begin(), call.content.end(),
                           [&](const Content& one) { return part.Matches(one); });
      });
}

Matcher<const std::vector<ToolInfo>&> OffersTool(std::string_view name) {
  return Explained<std::vector<ToolInfo>>(
      "has the tool " + Quote(name), "has no tool " + Quote(name),
      [name = std::string(name)](const std::vector<ToolInfo>& tools, std::string&) {
        return std::any_of(tools.begin(), tools.end(),
                           [&](const ToolInfo& tool) { return tool.name == name; });
      });
}

}  // namespace panecheck
