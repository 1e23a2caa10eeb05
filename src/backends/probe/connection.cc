#include "src/backends/probe/connection.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "src/backends/probe/channel.h"
#include "src/base/process.h"
#include "src/base/text.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::probe {

bool Connection::Open() {
  if (channel_.valid()) return true;
  channel_ = OpenChannel(address_, process_id_);
  if (!channel_.valid()) return false;
  name_ = ProcessName(process_id_);
  greeted_ = false;
  unsent_.clear();
  received_.clear();
  unanswered_ = 0;
  return true;
}

absl::StatusOr<Records> Connection::Ask(const Record& request, const Deadline& deadline) {
  if (!Open()) return NoTree(process_id_, deadline);
  if (!greeted_) {
    PC_ASSIGN_OR_RETURN(const Records hello, Exchange({"hello"}, deadline));
    const int64_t version = hello.empty() ? 0 : hello[0].Integer("version");
    if (version != expose::internal::kProtocolVersion) {
      return Error(ErrorCode::kProtocolError,
                   Cat("The program ", name_, " speaks version ", version,
                       " of the probe's protocol, and this panecheck speaks version ",
                       expose::internal::kProtocolVersion, "."),
                   "Build the program and the probe with the headers of this panecheck.");
    }
    greeted_ = true;
  }
  return Exchange(request, deadline);
}

absl::StatusOr<Records> Connection::Exchange(const Record& request, const Deadline& deadline) {
  // The program may use all of the time for its work, and then still needs to send the reply.
  const Deadline limit(deadline.AtLeast(kMinimumTimeout).remaining() +
                       Millis(request.Has("limit") ? 500 : 0));
  request.AppendTo(unsent_);
  std::string reply;
  for (++unanswered_; unanswered_ > 0; --unanswered_) {
    PC_ASSIGN_OR_RETURN(reply, NextReply(limit, deadline));
  }
  Records records;
  for (std::string_view rest = reply; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    std::string line(rest.substr(0, rest.find('\n')));
    // A program may cut a text in the middle of a character, and then draws a question mark too.
    const bool is_ascii = std::all_of(line.begin(), line.end(), absl::ascii_isascii);
    for (size_t bad = 0; !is_ascii && !DecodeUtf8(line, &bad);) line[bad] = '?';
    records.push_back(Record::Parse(line));
    if (records.back().kind == "error")
      return Error(ErrorCode::kUnsupported, records.back().Text("message"));
  }
  return records;
}

// Returns the lines before the next empty line.
absl::StatusOr<std::string> Connection::NextReply(const Deadline& limit, const Deadline& deadline) {
  constexpr size_t kLongestReply = size_t{1} << 30;
  for (size_t searched = 0;;) {
    const bool is_empty = !received_.empty() && received_[0] == '\n';
    if (const size_t end = received_.find("\n\n", searched); is_empty || end != std::string::npos) {
      std::string reply = received_.substr(0, is_empty ? 0 : end + 1);
      received_.erase(0, reply.size() + 1);
      return reply;
    }
    searched = std::max<size_t>(received_.size(), 1) - 1;
    const Transfer result = unsent_.empty() ? ReceiveSome(channel_, received_, limit)
                                            : SendSome(channel_, unsent_, limit);
    if (result == Transfer::kTimedOut) return NotResponding(process_id_, deadline);
    if (result == Transfer::kDone && received_.size() <= kLongestReply) continue;
    channel_.Reset();
    if (result == Transfer::kDone)
      return Error(ErrorCode::kLimitReached, Cat("The program ", name_, " sent more than 1 GiB."));
    return Error(ErrorCode::kNoAccessibility,
                 Cat("The program ", name_, " has closed its channel to the test."));
  }
}

}  // namespace panecheck::internal::probe
