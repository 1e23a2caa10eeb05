#include "src/backends/chromium/page_log.h"

#include <nlohmann/json.hpp>

#include "src/backends/chromium/urls.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

constexpr size_t kMostErrors = 100;
constexpr size_t kLongestError = 1000;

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
  return Cat(" (", ShownUrl(WithoutQuery(url)), ":",
             IntegerOf(At(frame, "lineNumber")).value_or(0) + 1, ")");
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

void PageLog::Note(const std::string& method, const Json& params, const std::string& worker) {
  if (method == "Network.requestWillBeSent") {
    NoteRequest(params, worker);
  } else if (method == "Network.webSocketCreated") {
    requests_.Start(StringOf(At(params, "requestId")), {StringOf(At(params, "url")), "WebSocket"});
  } else if (method == "Network.webSocketFrameReceived" || method == "Network.webSocketClosed" ||
             method == "Network.eventSourceMessageReceived") {
    requests_.End(StringOf(At(params, "requestId")));
  } else if (method == "Network.responseReceived") {
    NoteResponse(params);
  } else if (method == "Network.loadingFinished" || method == "Network.loadingFailed") {
    NoteEnd(params);
  } else if (!worker.empty()) {
    NoteConsole(method, params);
  } else {
    NotePageEvent(method, params);
  }
}

void PageLog::NotePageEvent(const std::string& method, const Json& params) {
  if (method == "Page.frameNavigated") {
    NoteNavigation(At(params, "frame"));
  } else if (method == "Page.frameDetached") {
    requests_.Drop(
        [&](const PendingRequest& request) { return At(params, "frameId") == request.frame; });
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

void PageLog::AddWorker(const std::string& session, const Json& target) {
  workers_[session] = StringOf(At(target, "url"));
  // The request for a worker's script has the worker's id.
  requests_.End(StringOf(At(target, "targetId")));
}

void PageLog::RemoveWorker(const std::string& session) {
  workers_.erase(session);
  requests_.Drop([&](const PendingRequest& request) { return request.worker == session; });
}

void PageLog::NoteRequest(const Json& params, const std::string& worker) {
  PendingRequest request = {
      StringOf(At(params, "request", "url")),    StringOf(At(params, "type")),
      StringOf(At(params, "request", "method")), StringOf(At(params, "loaderId")),
      StringOf(At(params, "frameId")),           worker};
  request.is_main_document = request.type == "Document" && request.frame == main_frame_;
  if (request.is_main_document) {
    last_destination_ = request.url;
    last_status_ = 0;
  }
  requests_.Start(StringOf(At(params, "requestId")), std::move(request));
}

void PageLog::NoteResponse(const Json& params) {
  const Json& response = At(params, "response");
  const PendingRequest* request = requests_.NoteAnswer(
      StringOf(At(params, "requestId")), At(response, "mimeType") == "text/event-stream");
  if (request == nullptr) return;
  const auto status = static_cast<int>(IntegerOf(At(response, "status")).value_or(0));
  if (request->is_main_document) last_status_ = status;
  for (const auto& [name, value] : MembersOf(At(response, "headers")))
    tells_theme_ |= AsciiLower(name) == "accept-ch" &&
                    AsciiLower(StringOf(value)).find("color-scheme") != std::string::npos;
  // The browser asks for the icon whether or not the page has one.
  if (status >= 400 && !EndsWith(request->url, "/favicon.ico"))
    NoteFailure(*request, Cat("HTTP ", status));
}

void PageLog::NoteEnd(const Json& params) {
  const std::optional<PendingRequest> request = requests_.End(StringOf(At(params, "requestId")));
  const std::string& error = StringOf(FirstOf(params, {"blockedReason", "errorText"}));
  if (request && !error.empty() && At(params, "canceled") != true &&
      error != "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
    NoteFailure(*request, error);
}

void PageLog::NoteFailure(const PendingRequest& request, const std::string& cause) {
  failed_requests_.Add(Cat(request.method, " ", ShownUrl(request.url), ": ", cause));
  const Url url = ParseUrl(request.url);
  const bool is_own = url.origin() == ParseUrl(document_.url).origin();
  // Other sites' counters and advertisements fail now and then, and the page works without them.
  // Whether a poll or an icon is requested before a capture is a matter of chance.
  if (request.type == "Script" || request.type == "Stylesheet" ||
      (is_own && request.type != "Other" && !requests_.IsPolled(request.url)))
    missing_parts_.Add(Cat(request.method, " ", is_own ? "" : url.host, url.path, ": ", cause));
}

void PageLog::NoteException(const Json& details) {
  constexpr size_t kMostExceptions = 1000;
  const std::string text = "Uncaught " + DescribeException(details);
  const auto same = [&](const Exception& it) { return it.text == text && !it.forgotten; };
  // A few of a kind are kept, because the page may still handle a rejected promise.
  if (exceptions_.size() < kMostExceptions &&
      std::count_if(exceptions_.begin(), exceptions_.end(), same) < 10)
    exceptions_.push_back(
        {IntegerOf(At(details, "exceptionId")).value_or(0), text, PlaceOf(details)});
}

std::vector<std::string> PageLog::Errors() const {
  ErrorList errors = missing_parts_;
  const std::string origin = ParseUrl(document_.url).origin();
  for (const Exception& exception : exceptions_) {
    if (!exception.forgotten) errors.Add(ReplaceAll(exception.text, origin, ""));
  }
  return errors.lines();
}

void PageLog::NoteNavigation(const Json& frame) {
  const std::string& loader = StringOf(At(frame, "loaderId"));
  const bool is_main = At(frame, "id") == main_frame_;
  // The browser sends no more events for the requests of a replaced document.
  requests_.Drop([&](const PendingRequest& request) {
    return request.loader != loader && (is_main || At(frame, "id") == request.frame);
  });
  if (!is_main) return;
  requests_.ForgetPolls();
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
    NoteException(details);
  } else if (method == "Runtime.exceptionRevoked") {
    const auto revoked = std::find_if(exceptions_.rbegin(), exceptions_.rend(),
                                      [&](auto& it) { return At(params, "exceptionId") == it.id; });
    if (revoked != exceptions_.rend()) exceptions_.erase(std::next(revoked).base());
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

std::vector<int64_t> PageLog::contexts() const {
  std::vector<int64_t> contexts;
  for (const auto& [context, frame] : frame_of_context_)
    contexts.insert(frame == main_frame_ ? contexts.begin() : contexts.end(), context);
  return contexts;
}

}  // namespace panecheck::internal
