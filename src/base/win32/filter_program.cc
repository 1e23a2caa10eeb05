#include "src/base/filter_program.h"

#include "src/base/piped_process.h"

namespace panecheck::internal {

absl::StatusOr<FilterResult> RunFilter(const FilterCall& call, const Deadline& deadline) {
  ProcessSpec spec;
  spec.command = call.command;
  spec.environment = call.environment;
  PC_ASSIGN_OR_RETURN(FinishedProgram program,
                      RunToEnd(spec, call.input, call.output_limit, deadline));
  return FilterResult{program.status, std::move(program.output), std::move(program.errors)};
}

}  // namespace panecheck::internal
