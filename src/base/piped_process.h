// A program with pipes to its standard input and output. Process collects only its standard error.
#ifndef PANECHECK_SRC_BASE_PIPED_PROCESS_H_
#define PANECHECK_SRC_BASE_PIPED_PROCESS_H_

#include <memory>
#include <string>
#include <string_view>

#include "src/base/process.h"

namespace panecheck::internal {

class PipedProcess {
 public:
  static absl::StatusOr<std::unique_ptr<PipedProcess>> Start(ProcessSpec spec);
  ~PipedProcess();

  Process& process() { return *process_; }

  // Returns whether all bytes were written in time. Reads output meanwhile, to avoid a deadlock.
  bool Write(std::string_view bytes, const Deadline& deadline);
  void CloseInput();
  // Whether the program has read all that was written.
  bool InputWasRead() const;

  // Adds to output(), waiting until the deadline. False if nothing came.
  bool Read(const Deadline& deadline);
  std::string& output() { return output_; }
  // Whether no more output can come: it was closed, or the program has ended.
  bool ended() const;

 private:
  // Write stops reading output at this size, so a program that prints but never reads blocks.
  static constexpr size_t kMostReadWhileWriting = size_t{256} << 20;

  struct Native;
  PipedProcess();

  std::unique_ptr<Process> process_;
  std::unique_ptr<Native> native_;
  std::string output_;
};

struct FinishedProgram {
  ExitStatus status;
  std::string output;
  std::string errors;            // The end of its standard error.
  std::string exit_description;  // From Process::DescribeExit.
};

// Runs a program to its end. It is an error if that takes too long, or if it prints more than
// `limit` bytes.
absl::StatusOr<FinishedProgram> RunToEnd(const ProcessSpec& spec, std::string_view input,
                                         size_t limit, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_PIPED_PROCESS_H_
