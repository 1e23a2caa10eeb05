#include "src/backends/chromium/page_idle.h"

#include "src/backends/chromium/urls.h"
#include "src/base/text.h"
#include "src/base/wait.h"

namespace panecheck::internal {
namespace {

constexpr Millis kPollInterval{8};

}  // namespace

int BottomOf(const PagePart& part, const PageOptions& options) {
  if (part.kind != PagePart::kRegion)
    return part.kind == PagePart::kFullPage ? options.max_height : 0;
  return Scaled(part.region.y + static_cast<double>(part.region.height), 1 / options.scale);
}

absl::StatusOr<PageActivity> ReadActivity(Tab& tab, const PagePart& part,
                                          const Deadline& deadline) {
  const int bottom = BottomOf(part, tab.options());
  PageLog& log = tab.log();
  PageActivity look;
  const std::vector<int64_t> contexts = log.contexts();
  if (contexts.empty()) look.busy = "the document";
  for (const int64_t context : contexts) {
    const absl::StatusOr<Json> seen = tab.AskSteady(Cat("look(", bottom, ")"), deadline, context);
    if (!seen.ok() && !IsTransient(seen.status())) return seen.status();
    if (look.busy.empty()) look.busy = seen.ok() ? StringOf(At(*seen, "busy")) : "the document";
    if (seen.ok()) look.activity.second += IntegerOf(At(*seen, "activity")).value_or(0);
  }
  if (const std::string url = log.AwaitedRequest(); !url.empty()) look.busy = ShownUrl(url);
  look.activity.first = log.document().serial;
  look.activity.second += log.activity();
  return look;
}

absl::StatusOr<PageActivity> WaitUntilIdle(Tab& tab, const PagePart& part,
                                           const Deadline& deadline) {
  PageLog& log = tab.log();
  while (true) {
    PC_ASSIGN_OR_RETURN(const PageActivity look, ReadActivity(tab, part, deadline));
    if (look.busy.empty()) return look;
    if (deadline.expired()) {
      // Later captures of this page need not wait for the same things again.
      log.StopAwaitingRequests();
      for (const int64_t context : log.contexts())
        tab.AskSteady("giveUp()", deadline, context).IgnoreError();
      return look;
    }
    const int64_t before = log.activity();
    const bool on_network = !log.AwaitedRequest().empty();
    PC_RETURN_IF_ERROR(
        tab.AwaitEvents([&] { return log.activity() != before && log.AwaitedRequest().empty(); },
                        deadline.AtMost(kPollInterval * (on_network ? 5 : 1)))
            .status());
  }
}

std::vector<std::string> Unfinished(Tab& tab, const PageActivity& look) {
  std::vector<std::string> unfinished = tab.log().TakeOverdueRequests();
  for (std::string& url : unfinished) url = ShownUrl(url);
  if (!look.busy.empty()) unfinished.push_back(look.busy);
  return unfinished;
}

absl::StatusOr<std::vector<std::string>> WaitForIdlePage(Tab& tab, const PagePart& part,
                                                         const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const PageActivity look, WaitUntilIdle(tab, part, deadline));
  return Unfinished(tab, look);
}

}  // namespace panecheck::internal
