#include <panecheck/desktop.h>

namespace pc = panecheck;

class EditorTest : public pc::DesktopTest {};

TEST_F(EditorTest, ShowsTypedText) {
  pc::Window editor = Launch({"mousepad"});
  editor.Type("Grüße! Total: 1,250");

  EXPECT_WINDOW_STATE(editor, pc::HasTitle(testing::StartsWith("*Untitled")));
  EXPECT_SCREEN_MATCHES(editor, "typed");
}
