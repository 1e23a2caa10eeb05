// The requests of the protocol, which docs/probe-protocol.md describes.
#ifndef PANECHECK_SRC_PROBE_REQUESTS_H_
#define PANECHECK_SRC_PROBE_REQUESTS_H_

#include "src/probe/node.h"

namespace panecheck::probe {

// Calls `send` once with the lines of the reply, now or later. Call it on the main thread.
void Answer(const Record& request, const std::function<void(std::string)>& send);

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_REQUESTS_H_
