// A test program that can be run whole, that loses a check under SUITE_SMALLER, and that gains a
// test under SUITE_LARGER.

#include <cstdlib>

#include "panecheck/image.h"

namespace {

panecheck::Image Picture() { return {{4, 4}, {0, 0, 255}}; }

TEST(Suite, Two) {
  EXPECT_SCREEN_MATCHES(Picture(), "first");
  ASSERT_EQ(std::getenv("SUITE_BROKEN"), nullptr);
  if (std::getenv("SUITE_SMALLER") != nullptr) return;
  EXPECT_SCREEN_MATCHES(Picture(), "second");
}

class Extra : public testing::Test {
  void TestBody() override { EXPECT_SCREEN_MATCHES(Picture(), "extra"); }
};

[[maybe_unused]] const bool kIsLarger =
    std::getenv("SUITE_LARGER") != nullptr &&
    testing::RegisterTest("More", "Extra", nullptr, nullptr, __FILE__, __LINE__,
                          [] { return new Extra; }) != nullptr;

TEST(Suite, Skipped) { GTEST_SKIP(); }
TEST(Suite, DISABLED_Off) { EXPECT_SCREEN_MATCHES(Picture(), "off"); }

}  // namespace
