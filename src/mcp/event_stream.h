// Server-sent events.
#ifndef PANECHECK_SRC_MCP_EVENT_STREAM_H_
#define PANECHECK_SRC_MCP_EVENT_STREAM_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

class EventStream {
 public:
  struct Event {
    std::string type;
    std::string data;
  };

  // Parses the next chunk of bytes, which may end anywhere, and returns the completed events. An
  // event larger than kLargestMessage is an error.
  absl::StatusOr<std::vector<Event>> Feed(std::string_view bytes);

  // Discards the partial event that a broken connection left behind.
  void Restart();

  const std::string& last_id() const { return last_id_; }
  // How long the server wants us to wait before we reconnect.
  std::optional<Millis> retry() const { return retry_; }

 private:
  void TakeLine(std::vector<Event>& events);

  std::string line_;
  bool first_line_ = true;
  bool after_carriage_return_ = false;
  Event event_;
  std::string id_;
  std::string last_id_;
  std::optional<Millis> retry_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_EVENT_STREAM_H_
