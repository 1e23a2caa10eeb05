// Simple queries to the operating system, implemented for Windows and for any POSIX system.

#ifndef PANECHECK_SRC_BASE_SYSTEM_H_
#define PANECHECK_SRC_BASE_SYSTEM_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/files.h"

namespace panecheck::internal {

// Use this instead of #ifdef for small differences, so that both branches always compile.
#ifdef _WIN32
constexpr bool kOnWindows = true;
#else
constexpr bool kOnWindows = false;
#endif

// Switches the console to UTF-8 on Windows. Does nothing elsewhere.
void UseUtf8();

// The arguments of main() in UTF-8. Windows hands them over in a code page that lacks most letters.
std::vector<std::string> Utf8Arguments(int argc, const char* const* argv);

int OwnProcessId();
bool ProcessExists(int pid);
std::string SignalName(int signal);

Path TemporaryFolder();
int UsableCores();
bool ErrorsGoToTerminal();

// Binary access to standard input and output, for a protocol. After construction, anything else
// that this process prints goes to standard error.
class StandardStreams {
 public:
  StandardStreams();
  StandardStreams(const StandardStreams&) = delete;
  StandardStreams& operator=(const StandardStreams&) = delete;
  ~StandardStreams();

  // Waits for input and appends it to `input`. Returns false at the end of the input.
  bool Read(std::string& input);
  // Returns false once the reader has closed the stream. One thread may write while another reads.
  bool Write(std::string_view bytes);

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_SYSTEM_H_
