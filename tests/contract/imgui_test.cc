// What is particular to Dear ImGui. The form's tests in toolkits_test.cc run in it too.

#include "tests/driver/form.h"

namespace panecheck::test {
namespace {

class ImGuiTest : public FormTest {
 protected:
  ImGuiTest() : FormTest("imgui_glfw") {}
};

TEST_F(ImGuiTest, NumbersAreTypedIn) {
  OpenTab("More");
  form_.Find(Role::kSlider, "Speed").SetValue(1.25);
  EXPECT_ELEMENT_STATE(form_.Find({.type = "Knob"}), HasProperty("speed", 1.25));
  form_.Find(Role::kGroup, "Position").Find(Role::kSpinner).Nth(1).SetValue(-7.5);
  const Locator arrow = form_.Find(Role::kTreeItem, "Arrow");
  arrow.Expand();
  EXPECT_EQ(arrow.Find(Role::kText).Text(), "at -7.5");
}

TEST_F(ImGuiTest, ListsAreScrolledToTheirItems) {
  OpenTab("More");
  form_.Find(Role::kList, "City").Select("Rome");
  form_.Find(Role::kComboBox, "Unit").Select("47");
  EXPECT_ELEMENT_STATE(form_.Find(Role::kListItem, "Rome"), Selected());
  EXPECT_EQ(form_.Find(Role::kComboBox, "Unit").Text(), "47");
}

TEST_F(ImGuiTest, WhatImGuiSkipsOutOfViewIsFound) {
  OpenTab("Far");
  form_.Find(Role::kSlider, "Level").SetValue(7);
  EXPECT_ELEMENT_COUNT(Button("Deep"), 1);
  EXPECT_EQ(form_.Find({.id = "wide"}).Cell(15, 27).Text(), "Cell 477");
  EXPECT_ELEMENT_COUNT(form_.Find({.id = "wide"}).Cell(20, 0), 0);
  Button("Deep").Click();
  EXPECT_ELEMENT_STATE(last_, Tells("Deep"));
}

TEST_F(ImGuiTest, AModalPopupIsClosedByItsCross) {
  form_.Close();
  form_.Dialog().Close();
  form_.Find(Role::kCheckBox, "Subscribe").Check();
}

TEST_F(ImGuiTest, AStringGrowsAsItIsTyped) {
  OpenTab("More");
  form_.Find(Role::kEdit, "Notes").SetValue("longer than its\nfirst buffer");
  EXPECT_EQ(form_.Find(Role::kEdit, "Notes").Text(), "longer than its\nfirst buffer");
}

TEST_F(ImGuiTest, WindowsAndOwnWidgetsAreElements) {
  OpenTab("More");
  form_.Find({.name = "Knob"}).Click();
  EXPECT_ELEMENT_STATE(last_, Tells("knob"));
  form_.Find(Role::kCheckBox, "Tools").Check();
  const Locator tools = form_.Find(Role::kWindow, "Tool box");
  tools.Find(Role::kButton, "Hammer").Click();
  EXPECT_ELEMENT_STATE(last_, Tells("Hammer"));
  tools.Find(Role::kButton, "Close window").Click();
  EXPECT_ELEMENT_COUNT(tools, 0);
}

TEST_F(ImGuiTest, TheIdIsWhatFollowsTheMarks) {
  form_.Find({.id = "password"}).Type("pw");
  EXPECT_EQ(form_.Find(Role::kEdit, "Password").Text(), "●●");
  EXPECT_ELEMENT_STATE(form_.Find({.id = "name_field"}), HasName("Name"));
  form_.Find({.id = "form.tabs"}).Select("Rows");
  EXPECT_ELEMENT_COUNT(form_.Find({.id = "table"}).Find(Role::kHeaderItem), 2);
  EXPECT_EQ(form_.Find({.id = "table"}).Cell(200, 1).Text(), "1400");
}

}  // namespace
}  // namespace panecheck::test
