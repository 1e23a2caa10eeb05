// Structured errors: an absl::Status that carries an ErrorCode and a hint at the fix.
#ifndef PANECHECK_SRC_BASE_ERROR_H_
#define PANECHECK_SRC_BASE_ERROR_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "panecheck/error_code.h"

namespace panecheck::internal {

// `message` says what happened, in whole sentences; `hint` says what to do about it.
absl::Status Error(ErrorCode code, std::string_view message, std::string_view hint = {});

// The call itself is wrong.
inline absl::Status Invalid(std::string_view message, std::string_view hint = {}) {
  return Error(ErrorCode::kInvalidArgument, message, hint);
}

// "<what>: <why the last system call failed>."
absl::Status SystemError(ErrorCode code, std::string_view what);

ErrorCode CodeOf(const absl::Status& status);
std::string MessageOf(const absl::Status& status);
std::string HintOf(const absl::Status& status);

// The message, then the hint on a line of its own.
std::string Explain(const absl::Status& status);

// Whether waiting may cure an error in getting at a target.
bool MayPass(const absl::Status& status);

// The same error with `text` added after its message.
absl::Status Extend(const absl::Status& status, std::string_view text);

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
