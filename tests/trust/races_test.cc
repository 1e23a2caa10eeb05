// Faults that a test could miss by being a moment too early. Each is tried RACE_ROUNDS times.

#include "matchers/core/test_context.h"
#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class RacesTest : public testing::Test {
 protected:
  RacesTest() { KeepBaselinesIn(baselines_); }

  // `caught` returns whether the fault was caught in this round.
  static void ExpectAlways(const std::function<bool(int)>& caught) {
    const std::string setting = internal::GetVariable("RACE_ROUNDS");
    const int rounds = setting.empty() ? 1 : std::stoi(setting);
    int count = 0;
    for (int round = 0; round < rounds; ++round) count += caught(round) ? 1 : 0;
    std::cout << "caught in " << count << " of " << rounds << " rounds" << std::endl;
    EXPECT_EQ(count, rounds);
  }

  TempFolder baselines_;
};

bool SawCrash(const Outcome& outcome) {
  return outcome.message.find("signal 11") != std::string::npos;
}

TEST_F(RacesTest, ACrashInTheSlotOfTheLastClick) {
  ExpectAlways([](int) {
    return SawCrash(Try([] {
      Desktop().Launch({FAULTY_QT, "click", "crash"}).Find(Role::kButton).Click();
    }));
  });
}

TEST_F(RacesTest, ACrashDuringShutdown) {
  ExpectAlways([](int) {
    return SawCrash(Try([] { Desktop().Launch({FAULTY_QT, "exit", "crash", "100"}).Close(); }));
  });
}

TEST_F(RacesTest, AnErrorThatFollowsTheExpectedScreen) {
  Desktop desktop;
  const auto check = [&](const char* fault, int delay) {
    const Window window = desktop.Launch({FAULTY_QT, "click", fault, Cat(delay)});
    window.Find(Role::kButton).Click();
    EXPECT_SCREEN_MATCHES(window, "saved", {.timeout = 100ms});
    window.Close();
  };
  Updating([&] { check("none", 0); });
  check("none", 0);
  ExpectAlways([&](int round) {
    const int delay = 200 - round % 18 * 10;
    return Try([&] { check("late-error", delay); }).code == ErrorCode::kMismatch;
  });
}

TEST_F(RacesTest, ALoadingScreenInAnUpdate) {
  Desktop desktop;
  ExpectAlways([&](int round) {
    const Window window = desktop.Launch({FAULTY_QT, "start", "loaded", "1000"});
    Updating([&] { EXPECT_SCREEN_MATCHES(window, Cat(round)); });
    EXPECT_ELEMENT_COUNT(window.Find(Role::kText, "42 invoices"), 1);
    const bool recorded_the_result =
        Try([&] { EXPECT_SCREEN_MATCHES(window, Cat(round), {.timeout = 0s}); }).ok();
    window.Close();
    return recorded_the_result;
  });
}

}  // namespace
}  // namespace panecheck::test
