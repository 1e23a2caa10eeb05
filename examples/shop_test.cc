#include <panecheck/web.h>

namespace pc = panecheck;

class ShopTest : public pc::WebTest {};

TEST_F(ShopTest, AddsToTheBasket) {
  const pc::Page page = Open(SHOP_URL);
  page.Find(pc::Role::kComboBox, "Tea").Select("Sencha");
  page.Find(pc::Role::kEdit, "Note").Type("a gift");
  page.Find(pc::Role::kButton, "Add to basket").Click();

  EXPECT_ELEMENT_STATE(page.Css("#basket li"), pc::HasText("Sencha: a gift"));
  EXPECT_TREE_MATCHES(page.Css("form"), "form");
  EXPECT_THAT(*page.ConsoleErrors(), testing::IsEmpty());
}

TEST_F(ShopTest, LooksRightOnAPhoneInBothThemes) {
  for (const pc::Theme theme : {pc::Theme::kLight, pc::Theme::kDark}) {
    const pc::Page page = Open(SHOP_URL, {.viewport = {375, 667}, .theme = theme});
    EXPECT_SCREEN_MATCHES(page, page.BaselineName("shop"), {.ignore = {page.Css(".clock")}});
  }
}
