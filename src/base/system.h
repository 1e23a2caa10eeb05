// Small questions to the operating system. Each has an answer on Windows and on any POSIX system.

#ifndef PANECHECK_SRC_BASE_SYSTEM_H_
#define PANECHECK_SRC_BASE_SYSTEM_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "src/base/files.h"

namespace panecheck::internal {

// For small differences, so that both branches are compiled everywhere.
#ifdef _WIN32
constexpr bool kOnWindows = true;
#else
constexpr bool kOnWindows = false;
#endif

// Makes the console show UTF-8, where it does not anyway.
void UseUtf8();

// The arguments of main() in UTF-8. Windows hands them over in a code page that lacks most letters.
std::vector<std::string> Utf8Arguments(int argc, const char* const* argv);

int OwnProcessId();
bool ProcessExists(int pid);
std::string SignalName(int signal);

Path TemporaryFolder();
int UsableCores();
bool ErrorsGoToTerminal();

// Standard input and output as bytes, for a protocol. Whatever else this process prints from then
// on goes to standard error.
class StandardStreams {
 public:
  StandardStreams();
  StandardStreams(const StandardStreams&) = delete;
  StandardStreams& operator=(const StandardStreams&) = delete;
  ~StandardStreams();

  // Waits for input and adds it to `input`. False at its end.
  bool Read(std::string& input);
  // False once nobody reads. One thread may write while another reads.
  bool Write(std::string_view bytes);

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_SYSTEM_H_
