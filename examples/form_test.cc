// The same steps on a GTK form and a Qt form. Both are in tests/apps.

#include <panecheck/desktop.h>

namespace {

namespace pc = panecheck;

class OrderFormTest : public pc::DesktopTest, public testing::WithParamInterface<const char*> {
 protected:
  pc::Locator Button(const char* name) const { return form_.Find(pc::Role::kButton, name); }

  pc::Window form_ = Launch({GetParam()});
  pc::Locator tabs_ = form_.Find(pc::Role::kTab);
  pc::Locator status_ = form_.Find({.role = pc::Role::kText, .name_contains = "Last:"});
};

TEST_P(OrderFormTest, IsFilledIn) {
  form_.Find(pc::Role::kEdit, "Name").Type("Ada");
  form_.Find(pc::Role::kCheckBox, "Subscribe").Check();
  form_.Find(pc::Role::kRadioButton, "Large").Check();
  form_.Find(pc::Role::kComboBox, "Colour").Select("Green");
  Button("Submit").Click();

  EXPECT_ELEMENT_STATE(status_, pc::HasText("Last: submitted Ada"));
  EXPECT_ELEMENT_STATE(form_.Find(pc::Role::kRadioButton, "Small"), testing::Not(pc::Checked()));
}

TEST_P(OrderFormTest, ScrollsToARow) {
  tabs_.Select("Rows");
  const pc::Locator table = form_.Find(pc::Role::kDataGrid);
  table.Select("Row 250");

  EXPECT_ELEMENT_STATE(table.Cell(250, 0), pc::Selected());
  EXPECT_EQ(table.Cell(250, 1).Text(), "1750");
}

TEST_P(OrderFormTest, WaitsForMovingDisabledAndLateControls) {
  tabs_.Select("Tricky");
  Button("Start").Click();
  for (const std::string name : {"Moving", "Locked", "Late"}) {
    Button(name.c_str()).Click();
    EXPECT_ELEMENT_STATE(status_, pc::HasText("Last: " + name));
  }
}

INSTANTIATE_TEST_SUITE_P(Gtk, OrderFormTest, testing::Values(FORM_GTK3));
INSTANTIATE_TEST_SUITE_P(Qt, OrderFormTest, testing::Values(FORM_QT6));

}  // namespace
