// Runs a driver's work as an action or a read of the running test.
#ifndef PANECHECK_MATCHERS_CORE_PERFORM_H_
#define PANECHECK_MATCHERS_CORE_PERFORM_H_

#include <functional>
#include <string>
#include <type_traits>

#include "matchers/core/test_context.h"

namespace panecheck::internal {

// A program or a page takes longer to start than to react.
inline Millis LaunchTimeout(const Timeout& timeout) {
  return timeout.value_or(
      3 * std::min<Millis>(TestContext::Current().TimeoutOr({}), std::chrono::hours(24)));
}

enum class CallKind {
  kAction,
  kRead,     // Not listed among the last actions.
  kCleanUp,  // Runs even after an earlier failure, but then reports no failure of its own.
};

struct Call {
  TestStep step;
  SourceLocation where;
  Timeout timeout = std::nullopt;
  CallKind kind = CallKind::kAction;
};

// The error for using an empty Window, App or Locator.
inline absl::Status EmptyHandle(std::string_view type) {
  return Invalid(
      Cat("This ", type, " is empty: it was never set, or the call that made it failed."));
}

// Returns whether `work` ran and succeeded. An error from `work` is a fatal test failure. `work`
// may change the arguments in `call.step` while it runs.
bool Perform(const Call& call, const std::function<absl::Status(const Deadline&)>& work);

// Like Perform, for work that returns a StatusOr.
template <typename Work>
auto PerformForValue(const Call& call, const Work& work) {
  using T = typename std::invoke_result_t<Work, const Deadline&>::value_type;
  Reading<T> reading;
  Perform(call, [&](const Deadline& deadline) {
    absl::StatusOr<T> value = work(deadline);
    if (!value.ok()) return value.status();
    reading = Reading<T>(*std::move(value));
    return absl::OkStatus();
  });
  return reading;
}

template <typename Work>
auto Read(const char* what, SourceLocation where, const Timeout& timeout, const Work& work) {
  return PerformForValue({what, where, timeout, CallKind::kRead}, work);
}

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_PERFORM_H_
