#ifndef PANECHECK_SRC_BACKENDS_PROBE_CONNECTION_H_
#define PANECHECK_SRC_BACKENDS_PROBE_CONNECTION_H_

#include <string>
#include <vector>

#include "panecheck/expose.h"
#include "src/base/error.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal::probe {

using expose::internal::Record;
using Records = std::vector<Record>;

// Requests to one program, and its replies. docs/probe-protocol.md describes them.
class Connection {
 public:
  Connection(std::string address, int process_id)
      : address_(std::move(address)), process_id_(process_id) {}

  // Connects if necessary. Returns false if the program does not listen.
  bool Open();

  // The program gets at least kMinimumTimeout to reply. A record of the kind "error" is an error.
  absl::StatusOr<Records> Ask(const Record& request, const Deadline& deadline);

 private:
  absl::StatusOr<Records> Exchange(const Record& request, const Deadline& deadline);
  absl::StatusOr<std::string> NextReply(const Deadline& limit, const Deadline& deadline);

  std::string address_;
  int process_id_;
  std::string name_;
  UniqueFd channel_;
  bool greeted_ = false;
  std::string unsent_;
  std::string received_;
  int unanswered_ = 0;  // The reply to a request that has timed out may still arrive.
};

}  // namespace panecheck::internal::probe

#endif  // PANECHECK_SRC_BACKENDS_PROBE_CONNECTION_H_
