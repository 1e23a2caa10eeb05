// Decides when to retry a request to a provider.
#ifndef PANECHECK_SRC_AGENT_MODELS_BACK_OFF_H_
#define PANECHECK_SRC_AGENT_MODELS_BACK_OFF_H_

#include <optional>

#include "src/mcp/http_client.h"

namespace panecheck::internal {

// Returns the delay before retrying a failed request, or nullopt if a retry cannot help. Uses the
// server's hint if there is one. Otherwise the delay starts at 0.5 s for attempt 0 and doubles with
// each attempt, up to 8 s.
std::optional<Millis> WaitBeforeRetry(const HttpResponse& response, int attempt);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_BACK_OFF_H_
