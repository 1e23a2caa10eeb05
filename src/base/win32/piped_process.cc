#include "src/base/piped_process.h"

#include "src/base/win32/pipes.h"

namespace panecheck::internal {

using win32::PipeEnd;

struct PipedProcess::Native {
  // Closing the pipe earlier would cancel a write that the program has not read yet.
  void CloseInputIfDue() {
    if (input_is_over && !writer->writing()) writer->Close();
  }

  std::unique_ptr<PipeEnd> writer;
  std::unique_ptr<PipeEnd> reader;
  bool input_is_over = false;
};

PipedProcess::PipedProcess() : native_(std::make_unique<Native>()) {}
PipedProcess::~PipedProcess() = default;

absl::StatusOr<std::unique_ptr<PipedProcess>> PipedProcess::Start(ProcessSpec spec) {
  std::unique_ptr<PipedProcess> piped(new PipedProcess);
  UniqueFd input;
  UniqueFd output;
  PC_ASSIGN_OR_RETURN(piped->native_->writer, PipeEnd::Create(PipeEnd::kToProgram, input));
  PC_ASSIGN_OR_RETURN(piped->native_->reader, PipeEnd::Create(PipeEnd::kFromProgram, output));
  spec.input_fd = input.get();
  spec.output_fd = output.get();
  PC_ASSIGN_OR_RETURN(piped->process_, Process::Start(spec));
  return piped;
}

// The pipe has no buffer, so one pending write acts as the buffer.
bool PipedProcess::Write(std::string_view bytes, const Deadline& deadline) {
  PipeEnd& writer = *native_->writer;
  PipeEnd& reader = *native_->reader;
  while (writer.writing()) {
    if (deadline.expired()) return false;
    const bool reads = output_.size() < kMostReadWhileWriting;
    if (reads && reader.Take(output_)) continue;
    WaitUntilReadable({writer.event_fd(), reads ? reader.event_fd() : -1}, deadline);
  }
  return writer.Give(bytes);
}

void PipedProcess::CloseInput() {
  native_->input_is_over = true;
  native_->CloseInputIfDue();
}

bool PipedProcess::InputWasRead() const { return !native_->writer->writing(); }

bool PipedProcess::ended() const { return native_->reader->closed(); }

bool PipedProcess::Read(const Deadline& deadline) {
  PipeEnd& reader = *native_->reader;
  for (bool waited = false; !ended(); waited = true) {
    native_->CloseInputIfDue();
    const bool exited = process_->exit_status().has_value();
    if (reader.Take(output_)) return true;
    // A child of the program may keep the pipe open after the program has exited.
    if (exited) reader.Close();
    if (ended() || (waited && deadline.expired())) break;
    const int writer = native_->input_is_over ? native_->writer->event_fd() : -1;
    const int exit = process_->event_fd();
    if (exit >= 0) WaitUntilReadable({reader.event_fd(), exit, writer}, deadline);
  }
  return false;
}

}  // namespace panecheck::internal
