// What a tab's events tell about its page: where it is, what it still loads, and what went wrong.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_LOG_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_LOG_H_

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "src/base/deadline.h"
#include "src/base/json.h"

namespace panecheck::internal {

// A bounded list of messages. It keeps the first 100 distinct lines.
class ErrorList {
 public:
  void Add(std::string line);
  const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::vector<std::string> lines_;
};

class PageLog {
 public:
  struct Document {
    int64_t serial = 0;  // Goes up with each new document of the main frame.
    std::string loader;
    std::string url;
    bool unreachable = false;  // True if this is the browser's error page for `url`.
    int status = 0;
    bool parsed = false;
    bool loaded = false;
  };

  PageLog() = default;
  PageLog(std::string main_frame, int64_t serial) : main_frame_(std::move(main_frame)) {
    document_.serial = serial;
  }

  void Note(const std::string& method, const Json& params);

  const Document& document() const { return document_; }
  // The scripting context of each frame, the main one first.
  std::vector<int64_t> contexts() const;

  // The URL that the main frame is navigating to. Empty if there is no navigation.
  std::string Destination() const;
  // The last URL that the main frame requested, after redirects, and its HTTP status.
  const std::string& last_destination() const { return last_destination_; }
  int last_status() const { return last_status_; }

  // The URL of a pending request to wait for, or "". Polling requests and streams do not count.
  std::string AwaitedRequest() const;
  // The URLs of fetch and XHR requests that took too long. Each request is returned only once.
  std::vector<std::string> TakeOverdueRequests();
  void StopAwaitingRequests();
  // Increases whenever an awaited request starts or ends.
  int64_t activity() const { return activity_; }
  // Resets the detection of polling, because requests caused by user input are not polling.
  void NoteInput() {
    repeats_.clear();
    NoteAction();
  }
  // An action is input, or a script that may change the page.
  void NoteAction() { last_action_ = Clock::now(); }
  Clock::time_point last_action() const { return last_action_; }

  // Whether a server has ever asked for the colour scheme client hint (Accept-CH).
  bool tells_theme() const { return tells_theme_; }

  // Since the last call of Forget.
  const std::vector<std::string>& console() const { return console_.lines(); }
  const std::vector<std::string>& console_errors() const { return console_errors_.lines(); }
  const std::vector<std::string>& failed_requests() const { return failed_requests_.lines(); }
  void Forget() { console_ = console_errors_ = failed_requests_ = {}; }

 private:
  struct Request {
    std::string url;
    std::string method;
    std::string loader;
    std::string frame;
    bool is_main_document = false;
    bool from_script = false;
    bool awaited = true;
    bool answered = false;
    Clock::time_point start = Clock::now();

    bool overdue() const;
  };
  struct Repeats {
    int finished = 0;
    Clock::time_point first = Clock::now();
  };

  void NoteRequest(const Json& params);
  void NoteResponse(const Json& params);
  void NoteEnd(const Json& params);
  void NoteNavigation(const Json& frame);
  void NoteConsole(const std::string& method, const Json& params);
  void DropRequests(const std::function<bool(const Request&)>& stale);

  std::string main_frame_;
  Document document_;
  std::string last_destination_;
  int last_status_ = 0;
  bool tells_theme_ = false;
  std::map<int64_t, std::string> frame_of_context_;
  std::map<std::string, Request> requests_;
  std::map<std::string, Repeats> repeats_;  // By path.
  int64_t activity_ = 0;
  Clock::time_point last_action_;
  ErrorList console_;
  ErrorList console_errors_;
  ErrorList failed_requests_;
};

// The first line of what a script threw, from the protocol's ExceptionDetails.
std::string DescribeException(const Json& details);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_LOG_H_
