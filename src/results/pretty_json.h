#ifndef PANECHECK_SRC_RESULTS_PRETTY_JSON_H_
#define PANECHECK_SRC_RESULTS_PRETTY_JSON_H_

#include <string>

#include "src/base/json.h"

namespace panecheck::internal {

// Formats JSON for people and for `git diff`. Members are in chronological order, and short objects
// and arrays stay on one line.
std::string PrettyJson(const Json& document);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_PRETTY_JSON_H_
