#ifndef PANECHECK_EXIT_STATUS_H_
#define PANECHECK_EXIT_STATUS_H_

#include <iosfwd>

namespace panecheck {

// How a program ended. On Windows a crash reads as the signal of the same fault, such as SIGSEGV
// for an access violation.
struct ExitStatus {
  int code = -1;   // What `main` returned, or -1 if a signal ended the program.
  int signal = 0;  // The signal that ended it, or 0.
};

// "exited with status 3", "was killed by signal 11 (Segmentation fault)"
std::ostream& operator<<(std::ostream& out, const ExitStatus& status);

}  // namespace panecheck

#endif  // PANECHECK_EXIT_STATUS_H_
