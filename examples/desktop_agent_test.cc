// An agent works on the test's own desktop, and the test checks what really happened there.
//
// No model was asked for the recording: it was made from save_script.json, with
//   --panecheck_llm=record --panecheck_model=script:save_script.json

#include <panecheck/tools.h>

namespace {

namespace pc = panecheck;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class DesktopAgentTest : public pc::McpTest {
 protected:
  pc::Desktop desktop_;
};

TEST_F(DesktopAgentTest, TypesAndSavesAFile) {
  Connect(pc::DesktopTools(desktop_, {.apps = {{"notepad.exe", {"mousepad"}}}}));

  const pc::Trace trace =
      Ask("Open Notepad, write 'Buy 2 litres of milk', and save it as list.txt");

  EXPECT_THAT(trace, pc::CalledInOrder(
                         {"app", {"ui_file", pc::HasArgument("filePath", HasSubstr("list.txt"))}}));
  EXPECT_THAT(trace, AllOf(pc::NoErrors(), pc::HasEfficiency(100, /*fewest_calls=*/3)));
  const pc::Window editor = desktop_.WaitForWindow(pc::HasTitle(HasSubstr("list.txt")));
  EXPECT_WINDOW_STATE(editor, pc::HasTitle(Not(StartsWith("*"))));
  EXPECT_SCREEN_MATCHES(editor.Find(pc::Role::kEdit), "saved");
  EXPECT_EQ(desktop_.ReadHomeFile("list.txt"), "Buy 2 litres of milk");
}

}  // namespace
