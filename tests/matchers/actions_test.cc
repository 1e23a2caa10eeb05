#include <atomic>

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

void FailAnAction(SourceLocation where = Here()) { ReadPng("/no/such.png", where); }

TEST(ActionsTest, AFailedActionReportsOnceAtItsLineAndStopsTheRest) {
  int line = 0;
  bool went_past_assert = false;
  const auto failures = FailuresOf([&] {
    line = __LINE__ + 1;
    ReadPng("/no/such.png");
    FailAnAction();
    EXPECT_EVENTUALLY(1, 2);
    ASSERT_EVENTUALLY(1, 1);
    went_past_assert = true;
  });
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_TRUE(failures[0].fatally_failed());
  EXPECT_EQ(failures[0].line_number(), line);
  EXPECT_THAT(failures[0].message(), HasSubstr("ReadPng failed.\n  Cannot read /no/such.png"));
  EXPECT_FALSE(went_past_assert);
}

TEST(ActionsTest, TryKeepsTheFirstFailureAndTheTestGoesOn) {
  EXPECT_THAT(Try([] {
                FailAnAction();
                EXPECT_EVENTUALLY(1, 2);
              }),
              FailsWith(ErrorCode::kFileError, "/no/such.png"));
  EXPECT_TRUE(Try([] { EXPECT_EVENTUALLY(1, 1); }).ok());
}

TEST(ActionsTest, AStepShowsTheTestsLine) {
  int line = 0;
  const auto failures = FailuresOf([&] {
    line = __LINE__ + 1;
    Step("log in", [] { FailAnAction({"shared.cc", 3}); });
  });
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_STREQ(failures[0].file_name(), "shared.cc");
  EXPECT_THAT(failures[0].message(),
              HasSubstr(Cat("actions_test.cc:", line, ": in step \"log in\"")));
}

TEST(ActionsTest, AFailedReadIsNeitherEqualNorUnequal) {
  const Reading<std::string> failed;
  EXPECT_FALSE(failed == "");
  EXPECT_FALSE(failed != "done");
  EXPECT_TRUE(Reading<std::string>("a") != "b");
}

TEST(ActionsTest, AFailedComparisonOfAReadShowsBothTextsAndNoAddress) {
  const char* expected = "tea";
  const auto failures = FailuresOf([&] {
    EXPECT_EQ(Reading<std::string>("milk"), "tea");
    EXPECT_EQ(expected, Reading<std::string>("milk"));
  });
  ASSERT_THAT(failures, SizeIs(2));
  for (const auto& failure : failures) {
    EXPECT_THAT(failure.message(),
                AllOf(HasSubstr("\"tea\""), HasSubstr("Which is: \"milk\""), Not(HasSubstr("0x"))));
  }
}

TEST(EventuallyTest, WaitsForTheValue) {
  int calls = 0;
  EXPECT_EVENTUALLY(++calls, 5);
  EXPECT_EQ(calls, 5);
  const std::atomic<int> uncopyable = 3;
  EXPECT_EVENTUALLY(uncopyable, testing::Gt(2));
}

TEST(EventuallyTest, FailsWithTheLastValueAndTheUsersMessage) {
  const auto failures = FailuresOf([] {
    EXPECT_EVENTUALLY(std::string("busy"), HasSubstr("done"), {.timeout = 20ms})
        << "[  SKIPPED ] " << 42;
  });
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_TRUE(failures[0].nonfatally_failed());
  EXPECT_THAT(failures[0].message(),
              AllOf(HasSubstr("std::string(\"busy\") did not match in time (waited"),
                    HasSubstr("expected: has substring \"done\"\n  actual:   \"busy\""),
                    HasSubstr("[  skipped ] 42")));
}

TEST(EventuallyTest, TriesAFailedReadAgain) {
  const TempFolder folder;
  int calls = 0;
  const auto read = [&] {
    if (++calls == 3) WritePng(Image({2, 1}, {}), folder / "late.png");
    return ReadPng(folder / "late.png").width();
  };
  EXPECT_EVENTUALLY(read(), 2);
  EXPECT_THAT(Try([] { EXPECT_EVENTUALLY(ReadPng("/no/such.png").width(), 0, {.timeout = 10ms}); }),
              FailsWith(ErrorCode::kFileError, "Cannot read"));
}

TEST(ConsistentlyTest, FailsAtTheFirstMismatch) {
  int calls = 0;
  EXPECT_CONSISTENTLY(++calls, testing::Gt(0), {.duration = 20ms});
  EXPECT_GT(calls, 1);
  calls = 0;
  EXPECT_THAT(Try([&] { ASSERT_CONSISTENTLY(++calls, testing::Lt(3), {.duration = 1min}); }),
              FailsWith(ErrorCode::kMismatch,
                        AllOf(HasSubstr("did not keep matching"), HasSubstr("actual:   3"))));
}

}  // namespace
}  // namespace panecheck::test
