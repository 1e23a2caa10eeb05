#include "src/base/piped_process.h"

namespace panecheck::internal {

absl::StatusOr<FinishedProgram> RunToEnd(const ProcessSpec& spec, std::string_view input,
                                         size_t limit, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const auto piped, PipedProcess::Start(spec));
  Process& process = piped->process();
  piped->Write(input, deadline);
  piped->CloseInput();
  while (piped->output().size() <= limit && !deadline.expired() && piped->Read(deadline)) {
  }
  if (piped->output().size() > limit) {
    return Error(ErrorCode::kLimitReached,
                 Cat(process.name(), " printed more than ", limit >> 20, " MiB."));
  }
  const std::optional<ExitStatus> status = process.WaitForExit(deadline);
  if (!status) {
    return Error(ErrorCode::kTimeout, Cat(process.name(), " did not finish (", deadline.Waited(),
                                          ").", process.LastOutput()));
  }
  return FinishedProgram{*status, std::move(piped->output()), process.Output(),
                         process.DescribeExit()};
}

}  // namespace panecheck::internal
