#include <panecheck/desktop.h>

namespace pc = panecheck;

class ConverterTest : public pc::DesktopTest {
 protected:
  pc::Window window_ = Launch({CONVERTER});
  pc::Locator celsius_ = window_.Find(pc::Role::kEdit, "Celsius");
  pc::Locator convert_ = window_.Find(pc::Role::kButton, "Convert");
};

TEST_F(ConverterTest, ConvertsANumber) {
  celsius_.Type("100");
  convert_.Click();

  EXPECT_ELEMENT_STATE(window_.Find({.description = "Result"}), pc::HasText("212 °F"));
  EXPECT_TREE_MATCHES(window_, "converted");
}

TEST_F(ConverterTest, RefusesAWord) {
  celsius_.Type("1");
  EXPECT_ELEMENT_STATE(convert_, pc::Enabled());
  celsius_.Type("x");
  EXPECT_ELEMENT_STATE(convert_, testing::Not(pc::Enabled()));
}
