// Limits on requests and tokens per minute. Under ctest each test is a separate process, so the
// usage is stored in a shared file.
#ifndef PANECHECK_SRC_AGENT_MODELS_RATE_LIMIT_H_
#define PANECHECK_SRC_AGENT_MODELS_RATE_LIMIT_H_

#include "src/base/deadline.h"
#include "src/base/files.h"

namespace panecheck::internal {

class RateLimit {
 public:
  // A limit of 0 means unlimited.
  RateLimit(Path ledger, int requests, int64_t tokens, Millis window = Millis(60'000))
      : usage_file_(std::move(ledger)), requests_(requests), tokens_(tokens), window_(window) {}

  // Waits until the limits allow one more request with `tokens` tokens, and records the request.
  absl::Status Admit(int64_t tokens, const Deadline& deadline);

  // Adds the last request's actual token count minus its estimate. `tokens` may be negative.
  absl::Status Correct(int64_t tokens);

 private:
  // Records the usage and returns 0 if the limits allow it. Otherwise returns the time to wait.
  absl::StatusOr<Millis> Enter(int requests, int64_t tokens);

  Path usage_file_;
  int requests_;
  int64_t tokens_;
  Millis window_;
  int64_t admitted_at_ = 0;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_RATE_LIMIT_H_
