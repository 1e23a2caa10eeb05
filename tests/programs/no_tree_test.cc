// Programs without an element tree: FLTK, SDL and Dear ImGui.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

TEST_F(Programs, Fluid) {
  desktop().WriteHomeFile("shop.fl", "class Wagon {open} {}\n");
  const Window designer = Launch({"fluid", "shop.fl"});
  designer.FindOnScreen("Wagon").DoubleClick();
  const Window properties = desktop().WaitForWindow(HasTitle("Class Properties"));
  properties.Press("Ctrl+A");
  properties.Type("Basket\n");
  EXPECT_ELEMENT_COUNT(designer.FindOnScreen("Basket"), 1);
  designer.Press("Ctrl+S");
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("shop.fl"), HasSubstr("class Basket"));
  designer.FindOnScreen("File").Click();
  designer.FindOnScreen("Quit").Click();
  EXPECT_WINDOW_STATE(designer, Closed());
}

TEST_F(Programs, TuxPaint) {
  const Window paint = Launch({"tuxpaint", "--nosound", "--savedir", "pictures"});
  const Color white = {255, 255, 255};
  EXPECT_ELEMENT_COUNT(paint.FindOnScreen("Eraser"), 1, {.timeout = std::chrono::seconds(30)});
  paint.mouse().Drag({{200, 200}, {300, 200}});
  EXPECT_EVENTUALLY(paint.Capture().At({250, 200}), Not(white));
  paint.Press("Ctrl+Z");
  EXPECT_EVENTUALLY(paint.Capture().At({250, 200}), white);
  paint.Press("Ctrl+R");
  EXPECT_EVENTUALLY(paint.Capture().At({250, 200}), Not(white));
  paint.Press("Ctrl+S");
  paint.Press("Escape");
  paint.Press("Enter");
  EXPECT_WINDOW_STATE(paint, Closed());
}

TEST_F(Programs, Goxel) {
  const Window editor = Launch({"goxel"});
  editor.Resize({800, 600});
  const Point middle = {450, 400};
  const Color empty = editor.Capture().At(middle);
  editor.mouse().Click(middle);
  editor.mouse().MoveTo({450, 100});
  EXPECT_EVENTUALLY(editor.Capture().At(middle), Not(empty));
  editor.FindOnScreen("Edit").Click();
  editor.FindOnScreen("Undo").Click();
  EXPECT_EVENTUALLY(editor.Capture().At(middle), empty);
  editor.FindOnScreen("Edit").Click();
  editor.FindOnScreen("Redo").Click();
  EXPECT_EVENTUALLY(editor.Capture().At(middle), Not(empty));
  editor.Press("Ctrl+Z");
  EXPECT_EVENTUALLY(editor.Capture().At(middle), empty);
}

}  // namespace
}  // namespace panecheck::test
