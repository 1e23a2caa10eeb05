// Limits on requests and tokens per minute. Under ctest each test is a process of its own, so what
// was used is kept in a file that they share.
#ifndef PANECHECK_SRC_AGENT_MODELS_RATE_LIMIT_H_
#define PANECHECK_SRC_AGENT_MODELS_RATE_LIMIT_H_

#include "src/base/deadline.h"
#include "src/base/files.h"

namespace panecheck::internal {

class RateLimit {
 public:
  // A limit of 0 is none.
  RateLimit(Path ledger, int requests, int64_t tokens, Millis window = Millis(60'000))
      : ledger_(std::move(ledger)), requests_(requests), tokens_(tokens), window_(window) {}

  // Waits until one more request of so many tokens fits, and counts it.
  absl::Status Admit(int64_t tokens, const Deadline& deadline);

  // Adds what the last request took beyond its estimate, which may be less than nothing.
  absl::Status Correct(int64_t tokens);

 private:
  // Enters a use if it fits. Else it returns how long that will take.
  absl::StatusOr<Millis> Enter(int requests, int64_t tokens);

  Path ledger_;
  int requests_;
  int64_t tokens_;
  Millis window_;
  int64_t admitted_at_ = 0;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_RATE_LIMIT_H_
