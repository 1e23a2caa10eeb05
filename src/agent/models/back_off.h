// When to ask a provider again.
#ifndef PANECHECK_SRC_AGENT_MODELS_BACK_OFF_H_
#define PANECHECK_SRC_AGENT_MODELS_BACK_OFF_H_

#include <optional>

#include "src/mcp/http_client.h"

namespace panecheck::internal {

// How long to wait after a response that is no success; nothing if asking again is of no use. The
// server's own hint is taken if it gives one. Else the wait doubles with each attempt, counted
// from 0, from half a second up to eight.
std::optional<Millis> WaitBeforeRetry(const HttpResponse& response, int attempt);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_BACK_OFF_H_
