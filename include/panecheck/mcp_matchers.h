// Matchers for what a server offers and sends. See trace_matchers.h for those of a ToolCall.
#ifndef PANECHECK_MCP_MATCHERS_H_
#define PANECHECK_MCP_MATCHERS_H_

#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "panecheck/internal/json_matcher.h"
#include "panecheck/mcp.h"
#include "panecheck/trace_matchers.h"

namespace panecheck {

using NotificationMatcher = ::testing::Matcher<const Notification&>;

namespace internal {

NotificationMatcher HasParameterAt(std::string_view path, JsonMatcher matcher);
::testing::Matcher<const std::vector<Notification>&> NotifiedWith(
    std::string_view method, std::vector<NotificationMatcher> matchers);

}  // namespace internal

// The path and the matcher are as for HasArgument.
template <typename M>
NotificationMatcher HasParameter(std::string_view path, const M& matcher) {
  return internal::HasParameterAt(path, internal::ToJsonMatcher(matcher));
}

// For a list of notifications: one has this method, and all the matchers hold for it.
//
//   EXPECT_THAT(call.notifications,
//               pc::Notified("notifications/progress", pc::HasParameter("total", 4)));
template <typename... Matchers>
::testing::Matcher<const std::vector<Notification>&> Notified(std::string_view method,
                                                              const Matchers&... matchers) {
  return internal::NotifiedWith(method,
                                {::testing::SafeMatcherCast<const Notification&>(matchers)...});
}

// For a part of a result, a resource or a prompt.
::testing::Matcher<const Content&> IsTextContent(
    const ::testing::Matcher<const std::string&>& text);
// A picture, a sound or a binary resource.
::testing::Matcher<const Content&> IsBinaryContent(
    const ::testing::Matcher<const std::string&>& mime_type);

// For a call: one part of its result matches.
CallMatcher HasContent(const ::testing::Matcher<const Content&>& part);

// For what ListTools gives.
::testing::Matcher<const std::vector<ToolInfo>&> OffersTool(std::string_view name);

}  // namespace panecheck

#endif  // PANECHECK_MCP_MATCHERS_H_
