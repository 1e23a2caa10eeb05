#include <panecheck/desktop.h>

namespace pc = panecheck;

class EditorTest : public pc::DesktopTest {};

TEST_F(EditorTest, ShowsTypedText) {
  pc::Window editor = Launch({"mousepad"});
  pc::Locator text = editor.Find(pc::Role::kEdit);
  text.Type("Grüße! Total: 1,250");

  EXPECT_WINDOW_STATE(editor, pc::HasTitle(testing::StartsWith("*Untitled")));
  EXPECT_ELEMENT_STATE(text, pc::HasText(testing::HasSubstr("Grüße")));
  EXPECT_SCREEN_MATCHES(editor, "typed");
}
