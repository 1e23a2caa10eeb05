// Errors: an absl::Status that carries an ErrorCode and hints at the fix.

#ifndef PANECHECK_SRC_BASE_ERROR_H_
#define PANECHECK_SRC_BASE_ERROR_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "panecheck/error_code.h"

namespace panecheck::internal {

// What the user can do about an error. The fix looks different in C++, on the command line and in
// an MCP tool. So a hint is data, and each front end turns it into text or omits it.
struct Hint {
  enum Kind : char {
    // These read the same in every front end.
    kText,            // The argument is a sentence.
    kDidYouMean,      // The argument is the nearest valid name.
    kInstallPackage,  // The argument is a Debian package.
    // A setting of the run.
    kUpdateBaseline,
    kChooseResultsFolder,
    kChooseModel,
    kChooseJudge,
    kUsePrivateDisplay,
    // Another call, or another option of this call.
    kRaiseTimeout,
    kForceAction,
    kNarrowQuery,
    kSearchDialog,  // The argument is the dialog's title.
    kInspect,       // The argument is a page's URL, or empty for a program.
    kSearchPixels,
    kRestoreWindow,
    kAnswerDialog,
    kAddMonitor,
    kCppOnly,  // The argument is a sentence about something that only the C++ API has.
  };

  // NOLINTBEGIN(google-explicit-constructor): most hints are a plain sentence or a plain kind.
  Hint(Kind hint_kind = kText, std::string text = {})
      : kind(hint_kind), argument(std::move(text)) {}
  Hint(std::string sentence) : Hint(kText, std::move(sentence)) {}
  Hint(const char* sentence) : Hint(kText, sentence) {}
  // NOLINTEND(google-explicit-constructor)

  Kind kind;
  std::string argument;
};

// A front end's sentence for a hint, or an empty string to leave the hint out.
using HintWording = std::function<std::string(const Hint&)>;

// Returns text only for the hints that are the same in every front end.
std::string GeneralWording(const Hint& hint);

// `message` says what happened, in whole sentences.
absl::Status Error(ErrorCode code, std::string_view message, const Hint& hint = {});

// An error for a wrong argument or a wrong use of the API.
inline absl::Status Invalid(std::string_view message, const Hint& hint = {}) {
  return Error(ErrorCode::kInvalidArgument, message, hint);
}

// "<what>: <why the last system call failed>."
absl::Status SystemError(ErrorCode code, std::string_view what);

absl::Status WithHint(absl::Status status, const Hint& hint);
// Keeps the code, the hints and any other payload.
absl::Status WithMessage(const absl::Status& status, std::string_view message);
// Adds `text` after the message.
absl::Status Extend(const absl::Status& status, std::string_view text);

ErrorCode CodeOf(const absl::Status& status);
std::string MessageOf(const absl::Status& status);
std::vector<Hint> HintsOf(const absl::Status& status);
// One line for each hint.
std::string HintText(const absl::Status& status, const HintWording& wording = GeneralWording);
// The message, and then the hints.
std::string Explain(const absl::Status& status, const HintWording& wording = GeneralWording);

}  // namespace panecheck::internal

#define PC_RETURN_IF_ERROR(expression)                                            \
  do {                                                                            \
    if (absl::Status pc_status = (expression); !pc_status.ok()) return pc_status; \
  } while (false)

#define PC_JOIN_TOKENS_(a, b) a##b
#define PC_JOIN_(a, b) PC_JOIN_TOKENS_(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define PC_ASSIGN_OR_RETURN_(holder, target, expression) \
  auto holder = (expression);                            \
  if (!holder.ok()) return holder.status();              \
  target = *std::move(holder)
// NOLINTEND(bugprone-macro-parentheses)
#define PC_ASSIGN_OR_RETURN(target, expression) \
  PC_ASSIGN_OR_RETURN_(PC_JOIN_(pc_result_, __COUNTER__), target, expression)

#endif  // PANECHECK_SRC_BASE_ERROR_H_
