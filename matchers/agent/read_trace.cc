#include "matchers/core/perform.h"
#include "panecheck/agent.h"
#include "src/agent/logs/read_log.h"

namespace panecheck {

Trace ReadTrace(const Utf8Path& file, const ReadTraceOptions& options, SourceLocation where) {
  Trace trace = *internal::Read("ReadTrace", where, {}, [&](const internal::Deadline&) {
    return internal::ReadLog(file, options.patterns, options.prices);
  });
  for (const std::string& notice : trace.notices) {
    internal::Print(internal::Cat("panecheck: ", internal::ForDisplay(file), ": ", notice));
  }
  return trace;
}

}  // namespace panecheck
