// An editor, driven through its elements, menus and dialogs.

#include <panecheck/desktop.h>

namespace {

namespace pc = panecheck;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class MousepadTest : public pc::DesktopTest {
 protected:
  pc::Window editor_ = Launch({"mousepad"});
  pc::Locator text_ = editor_.Find(pc::Role::kEdit);
};

TEST_F(MousepadTest, EditsTextWithShortcuts) {
  text_.Type("world\nof Grüße");
  text_.Press("Ctrl+Home");
  text_.Type("Hello, ");
  text_.Press("Ctrl+End");
  text_.Press("Ctrl+Backspace");
  EXPECT_ELEMENT_STATE(text_, pc::HasText("Hello, world\nof "));

  text_.Press("Ctrl+Z");
  EXPECT_ELEMENT_STATE(text_, pc::HasText("Hello, world\nof Grüße"));
}

// Mousepad does not tell accessibility that the item is checked, so this looks at the effect.
TEST_F(MousepadTest, TurnsOnWordWrap) {
  text_.SetValue(std::string(60, 'a') + " " + std::string(60, 'b'));
  const pc::Image unwrapped = text_.Capture().Crop({0, 20, 200, 20});

  editor_.ClickMenu({"Document", "Word Wrap"});
  EXPECT_EVENTUALLY(text_.Capture().Crop({0, 20, 200, 20}), Not(pc::LooksLike(unwrapped)));
  EXPECT_EVENTUALLY(desktop().ReadHomeFile(".config/glib-2.0/settings/keyfile"),
                    HasSubstr("word-wrap=true"));
}

TEST_F(MousepadTest, SelectsAllCopiesAndPastes) {
  text_.Type("echo ");
  text_.ClickContextMenu({"Select All"});
  editor_.ClickMenu({"Edit", "Copy"});
  EXPECT_EVENTUALLY(desktop().clipboard().Text(), "echo ");

  text_.Press("End");
  text_.Press("Ctrl+V");
  EXPECT_ELEMENT_STATE(text_, pc::HasText("echo echo "));
}

TEST_F(MousepadTest, SavesThroughTheDialog) {
  desktop().WriteHomeFile("notes.txt", "to be overwritten");
  text_.Type("Total: 1,250");
  editor_.ClickMenu({"File", "Save As"});
  editor_.ChooseFile("notes.txt");

  EXPECT_EVENTUALLY(desktop().ReadHomeFile("notes.txt"), "Total: 1,250");
  EXPECT_WINDOW_STATE(editor_, pc::HasTitle(HasSubstr("notes.txt")));
}

TEST_F(MousepadTest, MinimizesRestoresAndClosesWithoutSaving) {
  text_.Type("not worth keeping");
  editor_.Minimize();
  EXPECT_WINDOW_STATE(editor_, pc::Minimized());
  editor_.Restore();
  EXPECT_WINDOW_STATE(editor_, AllOf(pc::Normal(), pc::Visible()));
  editor_.CloseDiscardingChanges();
  EXPECT_WINDOW_STATE(editor_, pc::Closed());
}

}  // namespace
