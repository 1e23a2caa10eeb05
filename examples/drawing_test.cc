// A paint program: tools without names, a canvas without elements, and a second program beside it.

#include <panecheck/desktop.h>

namespace {

namespace pc = panecheck;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

class DrawingTest : public pc::DesktopTest {
 protected:
  void SetUp() override {
    paint_ = Launch({"drawing"});
    // On its first run, Drawing offers its manual.
    paint_.Dialog().Find(pc::Role::kButton, "No").Click();
  }

  pc::Locator Tool(const std::string& description) const {
    return paint_.Find({.role = pc::Role::kListItem, .description = description});
  }

  pc::Window paint_;
};

TEST_F(DrawingTest, ListsItsTools) {
  const pc::Locator tools = paint_.Find(pc::Role::kListItem);
  ASSERT_ELEMENT_COUNT(tools, testing::Ge(10));
  std::vector<std::string> descriptions;
  for (const pc::Locator& tool : *tools.All()) descriptions.push_back(tool.State()->description);

  EXPECT_THAT(descriptions, Contains(HasSubstr("Pencil")));
  EXPECT_THAT(descriptions, Contains(HasSubstr("Eraser")));
}

TEST_F(DrawingTest, DrawsAGreenLineAndSavesIt) {
  Tool("Line (Alt+L)").Click();
  EXPECT_WINDOW_STATE(paint_, pc::HasTitle(HasSubstr("Line")));
  paint_.Find({.role = pc::Role::kButton, .description = "Red"}).Click();
  paint_.Find(pc::Role::kRadioButton, "Green").Check();
  paint_.Press("Escape");
  const pc::Locator canvas = paint_.Find(pc::Role::kTabItem).Find(pc::Role::kPane).Last();
  canvas.Drag({{50, 100}, {250, 100}});

  const auto green = pc::ColorNear({0x33, 0xd1, 0x7a}, 8);
  EXPECT_EVENTUALLY(canvas.Capture(), pc::HasColorAt({150, 100}, green));
  EXPECT_THAT(canvas.Capture(), pc::HasColorAt({150, 120}, Not(green)));

  paint_.Find(pc::Role::kButton, "Save").Click();
  paint_.ChooseFile("line.png");
  EXPECT_EVENTUALLY(pc::ReadPng(desktop().Home() / "line.png"), pc::HasColorAt({150, 100}, green));
}

TEST_F(DrawingTest, SwitchesBetweenPrograms) {
  const pc::Window editor = Launch({"mousepad"});
  EXPECT_WINDOW_STATE(paint_, Not(pc::Focused()));

  Tool("Eraser (Alt+A)").Click();  // An action brings its window to the front.
  EXPECT_WINDOW_STATE(paint_, pc::Focused());
  editor.Find(pc::Role::kEdit).Type("erased");
  EXPECT_WINDOW_STATE(editor, pc::Focused());
  EXPECT_ELEMENT_STATE(editor.Find(pc::Role::kEdit), pc::HasText("erased"));
}

}  // namespace
