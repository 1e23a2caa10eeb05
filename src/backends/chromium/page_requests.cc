#include "src/backends/chromium/page_requests.h"

#include <algorithm>
#include <array>

#include "src/backends/chromium/urls.h"

namespace panecheck::internal {
namespace {

constexpr size_t kMostPaths = 10'000;
// How long a stream may take for its first content.
constexpr Millis kFirstContent{2500};
// A path counts as polled after this many completed requests over at least this much time.
constexpr int kFewestPolls = 2;
constexpr Millis kShortestPolling{1000};

constexpr std::array<std::string_view, 7> kAwaitedTypes = {
    "Fetch", "XHR", "Document", "Stylesheet", "Script", "Image", "Font"};

bool IsAwaited(const PendingRequest& request) { return Clock::now() < request.awaited_until; }

}  // namespace

bool IsIgnoredRequest(const std::string& url, const std::vector<std::string>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return MatchesGlob(url, pattern) || MatchesGlob(WithoutQuery(url), pattern) ||
           MatchesGlob(ParseUrl(url).path, pattern);
  });
}

void PageRequests::Start(const std::string& id, PendingRequest request) {
  // A worker's own script has no loader, and the page is not told when a shared worker has loaded.
  const bool may_not_end = request.type == "WebSocket" || request.type == "EventSource" ||
                           (request.loader.empty() && request.worker.empty());
  if (may_not_end) {
    request.awaited_until = Clock::now() + kFirstContent;
  } else if (std::count(kAwaitedTypes.begin(), kAwaitedTypes.end(), request.type) == 0) {
    request.awaited_until = {};
  }
  if (!request.is_main_document && repeats_.size() < kMostPaths) {
    repeats_.try_emplace(WithoutQuery(request.url));
    if (IsPolled(request.url)) request.awaited_until = {};
  }
  activity_ += IsAwaited(request) ? 1 : 0;
  requests_[id] = std::move(request);
}

const PendingRequest* PageRequests::NoteAnswer(const std::string& id, bool is_event_stream) {
  const auto found = requests_.find(id);
  if (found == requests_.end()) return nullptr;
  PendingRequest& request = found->second;
  request.answered = true;
  // The page may read a fetch as a stream, or not at all. pending_work.js sees it read a whole
  // body.
  if (request.type == "Fetch" || is_event_stream)
    request.awaited_until = std::min(request.awaited_until, Clock::now() + kFirstContent);
  return &request;
}

std::optional<PendingRequest> PageRequests::End(const std::string& id) {
  auto ended = requests_.extract(id);
  if (ended.empty()) return std::nullopt;
  activity_ += IsAwaited(ended.mapped()) ? 1 : 0;
  if (const auto repeats = repeats_.find(WithoutQuery(ended.mapped().url));
      repeats != repeats_.end())
    ++repeats->second.finished;
  return std::move(ended.mapped());
}

void PageRequests::Drop(const std::function<bool(const PendingRequest&)>& stale) {
  for (auto at = requests_.begin(); at != requests_.end();)
    at = stale(at->second) ? requests_.erase(at) : std::next(at);
}

std::string PageRequests::Destination() const {
  for (const auto& [id, request] : requests_) {
    if (request.is_main_document && !request.answered) return request.url;
  }
  return "";
}

std::string PageRequests::Awaited(const std::vector<std::string>& ignored) const {
  for (const auto& [id, request] : requests_) {
    if (IsAwaited(request) && !IsIgnoredRequest(request.url, ignored)) return request.url;
  }
  return "";
}

bool PageRequests::IsPolled(const std::string& url) const {
  const auto repeats = repeats_.find(WithoutQuery(url));
  return repeats != repeats_.end() && repeats->second.finished >= kFewestPolls &&
         Clock::now() - repeats->second.first > kShortestPolling;
}

}  // namespace panecheck::internal
