#ifndef PANECHECK_ERROR_CODE_H_
#define PANECHECK_ERROR_CODE_H_

#include <iosfwd>

namespace panecheck {

// Why an action, a read or an assertion failed. `Try` hands it to the test.
enum class ErrorCode {
  kOk,
  kInvalidArgument,      // The call itself is wrong: an unknown key, a bad name.
  kTimeout,              // What was waited for did not happen.
  kMismatch,             // An assertion did not hold.
  kNotInstalled,         // A program that is needed is not on this machine.
  kProgramExited,        // The program ended or crashed.
  kNotResponding,        // The program no longer answers.
  kDisplayLost,          // The display could not be started, or has died.
  kWindowNotFound,       // No window matches.
  kInvalidWindowHandle,  // The window has been closed.
  kWindowMinimized,      // The window has no pixels and takes no input.
  kMonitorNotFound,      // The desktop has no such monitor.
  kOffScreen,            // A point or region lies outside what can be seen.
  kElementNotFound,      // No element, text or picture matches.
  kMultipleMatches,      // Several things match where one is needed.
  kElementNotReady,      // The element is there but hidden, disabled, moving or covered.
  kNoAccessibility,      // The program exposes no element tree.
  kUnsupported,          // The element or this platform cannot do that.
  kBaselineMissing,      // There is nothing to compare with yet.
  kFileError,            // A file is absent, unreadable, corrupt or cannot be written.
  kSkipped,              // Not attempted, because an earlier action of this test failed.
  kInternal,             // The operating system refused something unexpected.
  kConnectionFailed,     // A server cannot be reached, or has hung up.
  kProtocolError,        // A server broke the protocol, or refused a request.
  kModelError,           // The model cannot be used, refused, or gave a reply that makes no sense.
  kLimitReached,         // The agent ran out of rounds, time or tokens.
  kRecordingMissing,     // There is nothing to replay yet.
  kDrift,                // The test or the server no longer fits the recording.
  kCancelled,            // The caller no longer wants the result.
  kNotAllowed,           // The server's own limits forbid it.
  kHttpError,            // A page's server answers with an error.
  kScriptError,          // A script that the test ran in a page threw.
  kUnexpectedDialog,     // A page called alert(), confirm() or prompt().
  kLoginFailed,          // A site's form did not let the web tools in.
  kArtifactNotFound,     // The web tools' store has nothing of that id.
};

// Prints the name without its `k`, such as "ElementNotFound".
std::ostream& operator<<(std::ostream& out, ErrorCode code);

}  // namespace panecheck

#endif  // PANECHECK_ERROR_CODE_H_
