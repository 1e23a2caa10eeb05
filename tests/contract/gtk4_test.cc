// What must work alike in every version of GTK 4.

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class Gtk4Test : public DesktopTest, public testing::WithParamInterface<int> {
 protected:
  Gtk4Test() : DesktopTest({.scale = GetParam()}) {}

  Locator Button(const char* name) const { return window_.Find(Role::kButton, name); }
  void Show(const char* page) const { window_.Find(Role::kTab).Select(page); }
  static auto Tells(const std::string& news) { return HasText("Last: " + news); }

  const Window window_ = Launch({GALLERY_GTK4}, {.timeout = 1min});
  const Locator last_ = window_.Find({.role = Role::kText, .name_contains = "Last:"});
};

TEST_P(Gtk4Test, OnlyTheCurrentPageOfAStackCounts) {
  EXPECT_ELEMENT_COUNT(Button("Elsewhere"), 0);
  Show("Other");
  EXPECT_ELEMENT_COUNT(Button("Elsewhere"), 1);
  EXPECT_ELEMENT_COUNT(Button("Apply"), 1);
  Show("Home");
  EXPECT_ELEMENT_COUNT(Button("Elsewhere"), 0);
  Button("Apply").Click();
  EXPECT_ELEMENT_STATE(last_, Tells("Apply"));
}

TEST_P(Gtk4Test, AnEntryWithHiddenTextIsAPasswordField) {
  const Window form = Launch({FORM_GTK4});
  const Locator password = form.Find(Role::kEdit, "Password");
  password.Type("sesame");
  EXPECT_EQ(password.Text(), "●●●●●●");
  const Locator name = form.Find(Role::kEdit, "Name");
  name.Type("open sesame");
  EXPECT_THAT(*name.Text(), AllOf(HasSubstr("open"), Not(HasSubstr("sesame"))));
}

TEST_P(Gtk4Test, WhatARevealerHidesDoesNotCount) {
  EXPECT_ELEMENT_COUNT(Button("Revealed"), 0);
  window_.Find(Role::kCheckBox, "Reveal").Check();
  Button("Revealed").Click();
  EXPECT_ELEMENT_STATE(last_, Tells("Revealed"));
  window_.Find(Role::kCheckBox, "Reveal").Uncheck();
  EXPECT_ELEMENT_COUNT(Button("Revealed"), 0);
}

TEST_P(Gtk4Test, AButtonInAPopoverIsClicked) {
  EXPECT_ELEMENT_COUNT(Button("Lower"), 0);
  window_.ClickMenu({"More", "Lower"});
  EXPECT_ELEMENT_STATE(last_, Tells("Lower"));
  Button("Upper").Click();
  EXPECT_ELEMENT_STATE(last_, Tells("Upper"));
  window_.Press("Escape");
  EXPECT_ELEMENT_COUNT(Button("Lower"), 0);
}

TEST_P(Gtk4Test, PaddingAndMarginsDoNotDisplaceAnElement) {
  Show("Deep");
  Button("X").Click();
  const Point at = Button("X").Bounds()->center() - window_.State()->bounds.position();
  EXPECT_ELEMENT_STATE(last_, Tells(Cat("at ", at.x / GetParam(), ",", at.y / GetParam())));
}

TEST_P(Gtk4Test, RowsOfAListViewAreSelectedNearAndFar) {
  Show("List");
  const Locator list = window_.Find(Role::kList);
  list.Select("Row 100");
  EXPECT_ELEMENT_STATE(last_, Tells("Row 100"));
  for (const char* name : {"Row 999", "Row 0"}) {
    window_.Find(Role::kListItem, name).Click({.timeout = 1min});
    EXPECT_ELEMENT_STATE(last_, Tells(name));
  }
  window_.Find({.name = "Row 300"}).Click({.timeout = 1min});
  EXPECT_ELEMENT_STATE(last_, Tells("Row 300"));
}

TEST_P(Gtk4Test, ARowIsAbsentOnlyOnceAllRowsHaveBeenSeen) {
  Show("List");
  const Locator list = window_.Find(Role::kList);
  list.Select("Row 400", {.timeout = 1min});
  const Rect before = *list.Find(Role::kListItem, "Row 400").Bounds();
  EXPECT_ELEMENT_COUNT(list.Find(Role::kListItem, "Row 1000"), 0, {.timeout = 1min});
  EXPECT_EQ(list.Find(Role::kListItem, "Row 400").Bounds(), before) << "It did not scroll back.";
  EXPECT_ELEMENT_COUNT(list.Find(Role::kListItem, "Row 900"), 1, {.timeout = 1min});

  Show("Huge");
  EXPECT_THAT(
      Try([&] { EXPECT_ELEMENT_COUNT(list.Find(Role::kListItem, "Absent"), 0, {.timeout = 0s}); }),
      FailsWith(ErrorCode::kLimitReached, "that there was time to scroll through"));
}

TEST_P(Gtk4Test, TilesOfAGridViewAreSelectedNearAndFar) {
  Show("Grid");
  const Locator grid = window_.Find(Role::kDataGrid);
  for (const char* name : {"Tile 200", "Tile 990", "Tile 3"}) {
    const Locator tile = grid.Find({.name = name});
    grid.ScrollUntilFound(tile, {.timeout = 1min});
    tile.Select();
    EXPECT_ELEMENT_STATE(last_, Tells(name));
  }
}

TEST_P(Gtk4Test, AButtonInAListBoxIsScrolledTo) {
  Show("Box");
  for (const char* name : {"Line 280", "Line 2"}) {
    Button(name).Click();
    EXPECT_ELEMENT_STATE(last_, Tells(name));
  }
}

INSTANTIATE_TEST_SUITE_P(At, Gtk4Test, testing::Values(SCALES),
                         [](const auto& info) { return Cat("scale", info.param); });

}  // namespace
}  // namespace panecheck::test
