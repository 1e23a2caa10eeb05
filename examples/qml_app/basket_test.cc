#include <panecheck/desktop.h>

namespace pc = panecheck;

class BasketTest : public pc::DesktopTest {};

TEST_F(BasketTest, HoldsWhatWasAdded) {
  const pc::Window shop = Launch({BASKET});
  shop.Find({.type = "Slider"}).SetValue(40);
  for (const char* product : {"figs", "plums"}) {
    shop.Find({.id = "product"}).Type(product);
    shop.Find({.id = "add"}).Click();
  }
  const pc::Locator basket = shop.Find({.id = "basket"});
  EXPECT_ELEMENT_STATE(basket, pc::HasProperty("count", 2));
  basket.Select("40 plums");
  EXPECT_EQ(basket.Property<int>("currentIndex"), 1);
  EXPECT_ELEMENT_STATE(shop.Find({.id = "add"}), pc::HasProperty("color", "#808080"));
}
