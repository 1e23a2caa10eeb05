#include "src/mcp/event_stream.h"

#include <charconv>

#include "src/mcp/protocol.h"

namespace panecheck::internal {

absl::StatusOr<std::vector<EventStream::Event>> EventStream::Feed(std::string_view bytes) {
  std::vector<Event> events;
  while (!bytes.empty()) {
    if (std::exchange(after_carriage_return_, false) && bytes[0] == '\n') bytes.remove_prefix(1);
    const size_t end = bytes.find_first_of("\r\n");
    line_.append(bytes.substr(0, end));
    if (line_.size() + event_.data.size() > kLargestMessage) {
      return Error(ErrorCode::kProtocolError,
                   Cat("It sent an event of more than ", kLargestMessage >> 20, " MiB."));
    }
    if (end == std::string_view::npos) break;
    after_carriage_return_ = bytes[end] == '\r';
    bytes.remove_prefix(end + 1);
    TakeLine(events);
    line_.clear();
  }
  return events;
}

void EventStream::TakeLine(std::vector<Event>& events) {
  std::string_view line = line_;
  if (std::exchange(first_line_, false) && StartsWith(line, "\xEF\xBB\xBF")) line.remove_prefix(3);
  if (line.empty()) {
    last_id_ = id_;
    Event event = std::exchange(event_, {});
    if (event.data.size() <= 1) return;
    event.data.pop_back();
    if (event.type.empty()) event.type = "message";
    events.push_back(std::move(event));
    return;
  }
  const std::string_view field = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
  if (StartsWith(value, " ")) value.remove_prefix(1);
  if (field == "data") event_.data.append(value).append("\n");
  if (field == "event") event_.type = value;
  if (field == "id") id_ = value;
  uint32_t wait = 0;
  if (field == "retry" &&
      std::from_chars(value.data(), value.data() + value.size(), wait).ec == std::errc()) {
    retry_ = Millis(wait);
  }
}

void EventStream::Restart() {
  line_.clear();
  event_ = {};
  id_ = last_id_;
  first_line_ = true;
  after_carriage_return_ = false;
}

}  // namespace panecheck::internal
