#include "src/base/wait.h"

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::Deadline;
using internal::Error;
using internal::Polling;
using internal::Retry;

TEST(RetryTest, ATransientErrorIsRetriedUntilAnAttemptSucceeds) {
  int attempts = 0;
  const auto result = Retry(Polling(), Deadline(1min), [&](bool) -> absl::StatusOr<int> {
    if (++attempts < 3) return Error(ErrorCode::kElementNotFound, "Not yet.");
    return attempts;
  });
  EXPECT_EQ(result.value_or(0), 3);
}

TEST(RetryTest, AnyOtherErrorEndsTheWaitAtOnce) {
  int attempts = 0;
  const auto crash = [&](bool) { return ++attempts, Error(ErrorCode::kProgramExited, "Crashed."); };
  EXPECT_THAT(Retry(Polling(), Deadline(1min), crash), IsError("Crashed."));
  EXPECT_EQ(attempts, 1);
}

TEST(RetryTest, TheLastAttemptStartsAfterTheDeadlineAndGivesTheError) {
  const Deadline deadline(20ms);
  const auto miss = [&](bool last) {
    return Error(ErrorCode::kTimeout, last && deadline.expired() ? "In full." : "In short.");
  };
  EXPECT_THAT(Retry(Polling(), deadline, miss), IsError("In full."));
}

TEST(RetryTest, StopRetryingEndsOnlyTheInnermostWait) {
  int attempts = 0;
  const auto inner = [&](bool) {
    return ++attempts, internal::StopRetrying(Error(ErrorCode::kTimeout, "Start again."));
  };
  int rounds = 0;
  const auto outer = [&](bool) {
    return ++rounds == 3 ? absl::OkStatus() : Retry(Polling(), Deadline(1min), inner);
  };
  EXPECT_TRUE(Retry(Polling(), Deadline(1min), outer).ok());
  EXPECT_EQ(attempts, 2);
}

}  // namespace
}  // namespace panecheck::test
