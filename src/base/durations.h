#ifndef PANECHECK_SRC_BASE_DURATIONS_H_
#define PANECHECK_SRC_BASE_DURATIONS_H_

#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

// "500ms", "5s", "1.5m". A bare number is refused: it could mean seconds or milliseconds.
absl::StatusOr<Millis> ParseDuration(const std::string& text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_DURATIONS_H_
