#include "src/backends/chromium/page_log.h"

#include <nlohmann/json.hpp>

#include "src/backends/chromium/urls.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

constexpr size_t kMostErrors = 100;
constexpr size_t kLongestError = 1000;
constexpr size_t kMostPaths = 10'000;

// A script's request that takes longer is a long poll or a stream.
constexpr Millis kLongestAnswer{2500};
// A path counts as polled after this many completed requests over at least this much time.
constexpr int kFewestPolls = 2;
constexpr Millis kShortestPolling{1000};

std::string PathOf(const std::string& url) { return url.substr(0, url.find_first_of("?#")); }

std::string TextOfValue(const Json& object) {
  const Json& value = At(object, "value");
  if (value.is_string()) return StringOf(value);
  if (!value.is_null()) return DumpLine(value);
  const std::string& text = StringOf(FirstOf(object, {"description", "subtype", "type"}));
  return text.substr(0, text.find('\n'));
}

std::string PlaceOf(const Json& frame) {
  const std::string& url = StringOf(At(frame, "url"));
  if (url.empty()) return "";
  return Cat(" (", ShownUrl(PathOf(url)), ":", IntegerOf(At(frame, "lineNumber")).value_or(0) + 1,
             ")");
}

}  // namespace

void ErrorList::Add(std::string line) {
  if (line.size() > kLongestError) {
    size_t end = kLongestError;
    while ((line[end] & 0xC0) == 0x80) --end;
    line.replace(end, line.size(), "...");
  }
  if (lines_.size() < kMostErrors && std::count(lines_.begin(), lines_.end(), line) == 0)
    lines_.push_back(std::move(line));
}

std::string DescribeException(const Json& details) {
  return details.contains("exception") ? TextOfValue(details["exception"])
                                       : StringOf(At(details, "text"));
}

bool PageLog::Request::overdue() const {
  return from_script && Clock::now() - start > kLongestAnswer;
}

void PageLog::Note(const std::string& method, const Json& params) {
  if (method == "Network.requestWillBeSent") {
    NoteRequest(params);
  } else if (method == "Network.responseReceived") {
    NoteResponse(params);
  } else if (method == "Network.loadingFinished" || method == "Network.loadingFailed") {
    NoteEnd(params);
  } else if (method == "Page.frameNavigated") {
    NoteNavigation(At(params, "frame"));
  } else if (method == "Page.frameDetached") {
    DropRequests([&](const Request& request) { return At(params, "frameId") == request.frame; });
  } else if (method == "Page.navigatedWithinDocument") {
    if (At(params, "frameId") == main_frame_) document_.url = StringOf(At(params, "url"));
  } else if (method == "Page.domContentEventFired") {
    document_.parsed = true;
  } else if (method == "Page.loadEventFired") {
    document_.loaded = true;
  } else if (method == "Page.frameStoppedLoading") {
    if (At(params, "frameId") == main_frame_) document_.parsed = document_.loaded = true;
  } else if (method == "Runtime.executionContextCreated") {
    const Json& context = At(params, "context");
    if (At(context, "auxData", "isDefault") != true) return;
    frame_of_context_[IntegerOf(At(context, "id")).value_or(0)] =
        StringOf(At(context, "auxData", "frameId"));
  } else if (method == "Runtime.executionContextDestroyed") {
    frame_of_context_.erase(IntegerOf(At(params, "executionContextId")).value_or(0));
  } else if (method == "Runtime.executionContextsCleared") {
    frame_of_context_.clear();
  } else {
    NoteConsole(method, params);
  }
}

void PageLog::NoteRequest(const Json& params) {
  const std::string& type = StringOf(At(params, "type"));
  Request request = {StringOf(At(params, "request", "url")),
                     StringOf(At(params, "request", "method")), StringOf(At(params, "loaderId")),
                     StringOf(At(params, "frameId"))};
  request.is_main_document = type == "Document" && request.frame == main_frame_;
  request.from_script = type == "Fetch" || type == "XHR";
  // Do not await a worker's script (it has no loader). Only the worker is told when it has loaded.
  request.awaited = !request.loader.empty() &&
                    (request.from_script || type == "Document" || type == "Stylesheet" ||
                     type == "Script" || type == "Image" || type == "Font");
  if (request.is_main_document) {
    last_destination_ = request.url;
    last_status_ = 0;
  } else if (repeats_.size() < kMostPaths) {
    const Repeats& repeats = repeats_[PathOf(request.url)];
    if (repeats.finished >= kFewestPolls && Clock::now() - repeats.first > kShortestPolling)
      request.awaited = false;
  }
  activity_ += request.awaited ? 1 : 0;
  requests_[StringOf(At(params, "requestId"))] = std::move(request);
}

void PageLog::NoteResponse(const Json& params) {
  const auto found = requests_.find(StringOf(At(params, "requestId")));
  if (found == requests_.end()) return;
  Request& request = found->second;
  const Json& response = At(params, "response");
  const auto status = static_cast<int>(IntegerOf(At(response, "status")).value_or(0));
  request.answered = true;
  if (request.is_main_document) last_status_ = status;
  for (const auto& [name, value] : MembersOf(At(response, "headers")))
    tells_theme_ |= AsciiLower(name) == "accept-ch" &&
                    AsciiLower(StringOf(value)).find("color-scheme") != std::string::npos;
  if (At(response, "mimeType") == "text/event-stream") request.awaited = false;
  // The browser asks for the icon whether or not the page has one.
  if (status >= 400 && !EndsWith(request.url, "/favicon.ico"))
    failed_requests_.Add(Cat(request.method, " ", ShownUrl(request.url), ": HTTP ", status));
}

void PageLog::NoteEnd(const Json& params) {
  const auto ended = requests_.extract(StringOf(At(params, "requestId")));
  if (ended.empty()) return;
  const Request& request = ended.mapped();
  activity_ += request.awaited ? 1 : 0;
  if (const auto repeats = repeats_.find(PathOf(request.url)); repeats != repeats_.end())
    ++repeats->second.finished;
  const std::string& error = StringOf(FirstOf(params, {"blockedReason", "errorText"}));
  if (!error.empty() && At(params, "canceled") != true &&
      error != "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
    failed_requests_.Add(Cat(request.method, " ", ShownUrl(request.url), ": ", error));
}

void PageLog::NoteNavigation(const Json& frame) {
  const std::string& loader = StringOf(At(frame, "loaderId"));
  const bool is_main = At(frame, "id") == main_frame_;
  // The browser sends no more events for the requests of a replaced document.
  DropRequests([&](const Request& request) {
    return request.loader != loader && (is_main || At(frame, "id") == request.frame);
  });
  if (!is_main) return;
  repeats_.clear();
  const bool unreachable = frame.contains("unreachableUrl");
  const std::string url = unreachable
                              ? StringOf(frame["unreachableUrl"])
                              : StringOf(At(frame, "url")) + StringOf(At(frame, "urlFragment"));
  document_ = {document_.serial + 1, loader, url, unreachable,
               ParseUrl(url).is_web() ? last_status_ : 0};
}

void PageLog::NoteConsole(const std::string& method, const Json& params) {
  const auto add = [&](const std::string& level, const std::string& line) {
    console_.Add(Cat(level, ": ", line));
    if (level == "error" || level == "assert") console_errors_.Add(line);
  };
  if (method == "Runtime.exceptionThrown") {
    const Json& details = At(params, "exceptionDetails");
    add("error", Cat("Uncaught ", DescribeException(details), PlaceOf(details)));
  } else if (method == "Runtime.consoleAPICalled") {
    std::vector<std::string> words;
    for (const Json& value : ItemsOf(At(params, "args"))) words.push_back(TextOfValue(value));
    const Json::array_t& frames = ItemsOf(At(params, "stackTrace", "callFrames"));
    add(StringOf(At(params, "type")),
        Join(words, " ") + (frames.empty() ? "" : PlaceOf(frames[0])));
  } else if (method == "Log.entryAdded") {
    const Json& entry = At(params, "entry");
    if (At(entry, "source") != "network")
      add(StringOf(At(entry, "level")), StringOf(At(entry, "text")));
  }
}

void PageLog::DropRequests(const std::function<bool(const Request&)>& stale) {
  for (auto at = requests_.begin(); at != requests_.end();)
    at = stale(at->second) ? requests_.erase(at) : std::next(at);
}

std::vector<int64_t> PageLog::contexts() const {
  std::vector<int64_t> contexts;
  for (const auto& [context, frame] : frame_of_context_)
    contexts.insert(frame == main_frame_ ? contexts.begin() : contexts.end(), context);
  return contexts;
}

std::string PageLog::Destination() const {
  for (const auto& [id, request] : requests_) {
    if (request.is_main_document && !request.answered) return request.url;
  }
  return "";
}

std::string PageLog::AwaitedRequest() const {
  for (const auto& [id, request] : requests_) {
    if (request.awaited && !request.overdue()) return request.url;
  }
  return "";
}

std::vector<std::string> PageLog::TakeOverdueRequests() {
  std::vector<std::string> urls;
  for (auto& [id, request] : requests_) {
    if (!request.awaited || !request.overdue()) continue;
    request.awaited = false;
    // Treat later requests for the same path as long polls too.
    repeats_[PathOf(request.url)].finished = kFewestPolls;
    if (!request.answered) urls.push_back(request.url);
  }
  return urls;
}

void PageLog::StopAwaitingRequests() {
  for (auto& [id, request] : requests_) request.awaited = false;
}

}  // namespace panecheck::internal
