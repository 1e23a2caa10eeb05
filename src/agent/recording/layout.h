#ifndef PANECHECK_SRC_AGENT_RECORDING_LAYOUT_H_
#define PANECHECK_SRC_AGENT_RECORDING_LAYOUT_H_

#include <string>

#include "src/base/loose_json.h"

namespace panecheck::internal {

// JSON for people and for `git diff`: members in the order in which things happened, and whatever
// is short on one line.
std::string LayOut(const Record& document);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_LAYOUT_H_
