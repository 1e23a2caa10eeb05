// YAML session files and Markdown scenarios as ordinary tests.
#ifndef PANECHECK_SESSIONS_H_
#define PANECHECK_SESSIONS_H_

#include <map>
#include <string>

#include "panecheck/actions.h"
#include "panecheck/path.h"

namespace panecheck {

struct SessionOptions {
  // They come before those of the files and of the environment.
  std::map<std::string, std::string> variables = {};
  // Commands for programs' names, for servers of the type panecheck.
  std::map<std::string, std::string> apps = {};
  // One test for each file, which passes if its success_rate is met.
  bool file_as_one_test = false;
};

namespace internal {

struct DesktopSupport;
const DesktopSupport* DesktopForSessions();

// Linking the CMake target panecheck::tools defines PANECHECK_WITH_TOOLS.
#ifdef PANECHECK_WITH_TOOLS
#define PANECHECK_SESSION_DESKTOP_ ::panecheck::internal::DesktopForSessions()
#else
#define PANECHECK_SESSION_DESKTOP_ nullptr
#endif

}  // namespace internal

// Registers a test for each session and agent of a file, or of all such files below a folder. A
// file that cannot be loaded becomes one failing test. Recordings and baselines are in the folder
// "baselines" beside each file, where `panecheck run` finds them too.
//
//   const bool kRegistered = pc::RegisterSessions(SOURCE_DIR "/sessions");
//
// Call it before RUN_ALL_TESTS(), in a program whose main() calls Init, as panecheck::main does.
// For the desktop's tools and assertions, link panecheck::tools. Leave out the last two arguments.
bool RegisterSessions(const Utf8Path& file_or_folder, SessionOptions options = {},
                      SourceLocation where = Here(),
                      const internal::DesktopSupport* desktop = PANECHECK_SESSION_DESKTOP_);

}  // namespace panecheck

#endif  // PANECHECK_SESSIONS_H_
