// A test program that can be run whole, and that loses a check under SUITE_SMALLER.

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

TEST(Suite, Skipped) { GTEST_SKIP(); }
TEST(Suite, DISABLED_Off) { EXPECT_SCREEN_MATCHES(Picture(), "off"); }

}  // namespace
