// The requests of a page that are in flight, and which of them a capture waits for.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_REQUESTS_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_REQUESTS_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "src/base/deadline.h"

namespace panecheck::internal {

struct PendingRequest {
  std::string url;
  std::string type;  // The protocol's ResourceType, such as "Script".
  std::string method = {};
  std::string loader = {};
  std::string frame = {};
  std::string worker = {};  // The session of the worker that has made it.
  bool is_main_document = false;
  bool answered = false;
  // It may have no end from then on, as a stream has none.
  Clock::time_point awaited_until = Clock::time_point::max();
};

// The URL without its query and fragment.
inline std::string WithoutQuery(const std::string& url) {
  return url.substr(0, url.find_first_of("?#"));
}

// `patterns` is as PageOptions::ignore_requests.
bool IsIgnoredRequest(const std::string& url, const std::vector<std::string>& patterns);

class PageRequests {
 public:
  void Start(const std::string& id, PendingRequest request);
  // Returns null if the request is not known.
  const PendingRequest* NoteAnswer(const std::string& id, bool is_event_stream);
  std::optional<PendingRequest> End(const std::string& id);
  void Drop(const std::function<bool(const PendingRequest&)>& stale);
  void ForgetPolls() { repeats_.clear(); }

  // The URL that the main frame is navigating to. Empty if there is no navigation.
  std::string Destination() const;
  // The URL of a request to wait for, or "".
  std::string Awaited(const std::vector<std::string>& ignored) const;
  bool IsPolled(const std::string& url) const;
  // Increases whenever an awaited request starts or ends.
  int64_t activity() const { return activity_; }

 private:
  struct Repeats {
    int finished = 0;
    Clock::time_point first = Clock::now();
  };

  std::map<std::string, PendingRequest> requests_;
  std::map<std::string, Repeats> repeats_;  // By the URL without its query.
  int64_t activity_ = 0;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_REQUESTS_H_
