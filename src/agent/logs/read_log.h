#ifndef PANECHECK_SRC_AGENT_LOGS_READ_LOG_H_
#define PANECHECK_SRC_AGENT_LOGS_READ_LOG_H_

#include "panecheck/trace.h"
#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

constexpr size_t kLargestLog = size_t{2} << 30;

// JSON lines, or one JSON document, in any of the formats of importers.h. Lines that cannot be
// read and records of unknown types are counted in the trace's notices.
absl::StatusOr<Trace> ReadLog(const Path& file, const ErrorPatterns& patterns,
                              const std::optional<Prices>& prices);

// Like ReadLog(), for UTF-8 text in memory. Error messages start with `name`.
absl::StatusOr<Trace> ReadLogText(std::string_view text, const std::string& name,
                                  const ErrorPatterns& patterns,
                                  const std::optional<Prices>& prices);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_LOGS_READ_LOG_H_
