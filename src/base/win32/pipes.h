// Our ends of a program's standard streams. They are named pipes, since an anonymous one cannot be
// waited for with a timeout.

#ifndef PANECHECK_SRC_BASE_WIN32_PIPES_H_
#define PANECHECK_SRC_BASE_WIN32_PIPES_H_

#include <array>
#include <memory>
#include <string>

#include "src/base/error.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {

class PipeEnd {
 public:
  enum Direction { kFromProgram, kToProgram };
  // `theirs` gets the other end, for the program.
  static absl::StatusOr<std::unique_ptr<PipeEnd>> Create(Direction direction, UniqueFd& theirs);
  PipeEnd(const PipeEnd&) = delete;
  PipeEnd& operator=(const PipeEnd&) = delete;
  ~PipeEnd() { Close(); }

  // Appends some available data to `output`, without waiting. Returns false if there is none.
  bool Take(std::string& output);

  // Starts a write, which completes when the program has read it all. No write may be pending.
  bool Give(std::string_view bytes);
  bool writing();

  // Signalled when the pending read or write completes. -1 once either side has closed the pipe.
  int event_fd() const { return closed() ? -1 : event_.get(); }
  bool closed() const { return !pipe_.valid(); }
  void Close();

 private:
  PipeEnd() = default;
  // Returns whether the pending operation is complete. `count` receives the bytes transferred.
  bool Finished(DWORD& count);

  UniqueFd pipe_;
  UniqueFd event_;
  OVERLAPPED operation_ = {};
  bool under_way_ = false;
  std::string bytes_;
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BASE_WIN32_PIPES_H_
