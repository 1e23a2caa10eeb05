// What a tab's events tell about its page: where it is, what it still loads, and what went wrong.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_LOG_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_LOG_H_

#include <map>
#include <string>
#include <vector>

#include "src/backends/chromium/page_requests.h"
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

  // `worker` is the session of the worker that has sent the event, or empty for the page.
  void Note(const std::string& method, const Json& params, const std::string& worker);
  void AddWorker(const std::string& session, const Json& target);
  void RemoveWorker(const std::string& session);
  // The URL of each worker, by its session.
  const std::map<std::string, std::string>& workers() const { return workers_; }

  const Document& document() const { return document_; }
  // The scripting context of each frame, the main one first.
  std::vector<int64_t> contexts() const;

  const PageRequests& requests() const { return requests_; }
  std::string Destination() const { return requests_.Destination(); }
  // The last URL that the main frame requested, after redirects, and its HTTP status.
  const std::string& last_destination() const { return last_destination_; }
  int last_status() const { return last_status_; }

  // Resets the detection of polling, because requests caused by user input are not polling.
  void NoteInput() {
    requests_.ForgetPolls();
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
  // Uncaught exceptions, and requests whose failure breaks a page. The lines have no port and no
  // line number, so they are the same for two versions of a site.
  std::vector<std::string> Errors() const;
  void Forget() {
    console_ = console_errors_ = failed_requests_ = missing_parts_ = {};
    for (Exception& exception : exceptions_) exception.forgotten = true;
  }

  struct Exception {
    int64_t id = 0;
    std::string text;
    std::string place;  // " (http://localhost/app.js:12)", or empty.
    bool forgotten = false;
  };
  // Of all documents that the tab has shown.
  const std::vector<Exception>& exceptions() const { return exceptions_; }
  void KeepExceptionsOf(const PageLog& earlier) { exceptions_ = earlier.exceptions_; }

 private:
  void NoteRequest(const Json& params, const std::string& worker);
  void NoteResponse(const Json& params);
  void NoteEnd(const Json& params);
  void NoteNavigation(const Json& frame);
  void NotePageEvent(const std::string& method, const Json& params);
  void NoteConsole(const std::string& method, const Json& params);
  void NoteException(const Json& details);
  void NoteFailure(const PendingRequest& request, const std::string& cause);

  std::string main_frame_;
  Document document_;
  std::string last_destination_;
  int last_status_ = 0;
  bool tells_theme_ = false;
  std::map<int64_t, std::string> frame_of_context_;
  std::map<std::string, std::string> workers_;
  PageRequests requests_;
  Clock::time_point last_action_;
  ErrorList console_;
  ErrorList console_errors_;
  ErrorList failed_requests_;
  ErrorList missing_parts_;
  std::vector<Exception> exceptions_;
};

// The first line of what a script threw, from the protocol's ExceptionDetails.
std::string DescribeException(const Json& details);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_LOG_H_
