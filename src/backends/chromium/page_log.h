// What a tab's events tell about its page: where it is, what it still loads, and what went wrong.

#ifndef PANECHECK_WEB_PAGE_LOG_H_
#define PANECHECK_WEB_PAGE_LOG_H_

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "src/base/deadline.h"
#include "src/base/json.h"

namespace panecheck::internal {

// Lines that may repeat without end. The first hundred different ones are kept.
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
    bool unreachable = false;  // It is the browser's own error page for `url`.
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

  // The URL that the main frame is on its way to; or nothing.
  std::string Destination() const;
  // The last one that it asked for, after any redirects, and the status that came back.
  const std::string& last_destination() const { return last_destination_; }
  int last_status() const { return last_status_; }

  // A request that is worth waiting for; or nothing. A poll or a stream is not.
  std::string AwaitedRequest() const;
  // The URLs of scripts' requests that were waited for in vain, once each.
  std::vector<std::string> TakeOverdueRequests();
  void StopAwaitingRequests();
  // Goes up whenever such a request starts or ends.
  int64_t activity() const { return activity_; }
  // What the user sets off is no poll.
  void NoteInput() { repeats_.clear(); }

  // Whether a server has ever asked to be told the theme with each request.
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
  ErrorList console_;
  ErrorList console_errors_;
  ErrorList failed_requests_;
};

// The first line of what a script threw, from the protocol's ExceptionDetails.
std::string DescribeException(const Json& details);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_PAGE_LOG_H_
