#ifndef PANECHECK_APP_H_
#define PANECHECK_APP_H_

#include <memory>
#include <string>
#include <vector>

#include "panecheck/actions.h"
#include "panecheck/exit_status.h"
#include "panecheck/window.h"

namespace panecheck {
namespace internal {

struct AppRef;

}  // namespace internal

// A program that was started on a desktop, with everything that it starts in turn. It runs until it
// exits, is terminated, or its desktop ends. If it crashes, or exits with an error that the test
// does not read with WaitForExit, the test fails at the line that started it.
//
//   pc::App app = Start({"installer", "--quiet"});
//   app.MainWindow().Press("Enter");
//   EXPECT_EQ(app.WaitForExit()->code, 0);
class App {
 public:
  App() = default;

  // False if the program could not be started.
  bool ok() const { return impl_ != nullptr; }
  int process_id() const;

  // Waits for its first window that is no splash screen, until that can take input.
  Window MainWindow(WaitOptions options = {}, SourceLocation where = Here()) const;

  // As on a Desktop, but among this program's windows only.
  Reading<std::vector<Window>> Windows(const WindowMatcher& matcher = ::testing::_,
                                       SourceLocation where = Here()) const;
  Window WaitForWindow(const WindowMatcher& matcher, WaitOptions options = {},
                       SourceLocation where = Here()) const;

  // The last 4 MiB of its standard output and standard error so far. This works after a failure
  // too.
  std::string Output() const;

  Reading<bool> Running(SourceLocation where = Here()) const;
  // If a wrapper or a daemonizing fork exits with 0, the status is that of the process that had the
  // window.
  Reading<ExitStatus> WaitForExit(WaitOptions options = {}, SourceLocation where = Here()) const;

  // Asks it and all that it started to end, and kills what is left after the timeout, by default 1
  // s. This is clean-up, so it acts after a failure too.
  void Terminate(WaitOptions options = {}, SourceLocation where = Here()) const;

 private:
  friend struct internal::Access;
  explicit App(std::shared_ptr<const internal::AppRef> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<const internal::AppRef> impl_;
};

}  // namespace panecheck

#endif  // PANECHECK_APP_H_
