// wxWidgets uses GTK's controls, and paints its lists and status bars
// itself.

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using WxTest = DesktopTest;

TEST_F(WxTest, ControlsAreFoundByTheirLabelsAndRunTheirHandlers) {
  const Window gallery = Launch({GALLERY_WX});
  const Locator last = gallery.Find(Role::kText).RightOf(gallery.Find(Role::kText, "Last"));
  gallery.Find(Role::kEdit, "Name").Type("Ada");
  EXPECT_ELEMENT_STATE(last, HasName("name Ada"));
  gallery.Find(Role::kComboBox, "Size").Select("Large");
  EXPECT_ELEMENT_STATE(last, HasName("size Large"));
  gallery.Find(Role::kSlider, "Heat").SetValue(7);
  EXPECT_ELEMENT_STATE(last, HasName("heat 7"));
  gallery.Find(Role::kCheckBox, "Olives").Check();
  EXPECT_ELEMENT_STATE(last, HasName("with olives"));
  gallery.ClickMenu({"Order", "Send"});
  gallery.Dialog().Find(Role::kButton, "Yes").Click();
  EXPECT_ELEMENT_STATE(last, HasName("sent"));
}

TEST_F(WxTest, AListAndTheStatusBarAreReadFromTheScreen) {
  const Window gallery = Launch({GALLERY_WX});
  gallery.Find(Role::kPane).Largest().FindOnScreen("Mushroom").Click();
  const Locator status_bar = gallery.Find(Role::kPane).Below(gallery.Find(Role::kText, "Last"));
  EXPECT_ELEMENT_COUNT(status_bar.FindOnScreen("Added Mushroom"), 1);
}

}  // namespace
}  // namespace panecheck::test
