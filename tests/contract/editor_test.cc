// Somebody else's program: Mousepad on Linux, and Notepad on Windows.

#include "panecheck/tools.h"
#include "src/base/process.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class EditorTest : public DesktopTest {};

TEST_F(EditorTest, TextIsTypedAndSavedUnderANewName) {
  const Window editor = Launch({EDITOR});
  const Locator text = editor.Find(Role::kEdit);
  text.Type("Total: 1,250\nand more");
  EXPECT_ELEMENT_STATE(text, HasText("Total: 1,250\nand more"));
  editor.ClickMenu({"File", SAVE_AS});
  editor.ChooseFile("Grüße.txt");
  EXPECT_WINDOW_STATE(editor, HasTitle(HasSubstr("Grüße")));
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("Grüße.txt"), HasSubstr("Total: 1,250"));
}

TEST_F(EditorTest, ChangesAreDiscarded) {
  const Path file = desktop().WriteHomeFile("old.txt", "as it was");
  const App app = Start({EDITOR, file.string()});
  const Window editor = app.MainWindow();
  editor.Find(Role::kEdit).Type("Grüße 日本", {.clear = true});
  EXPECT_ELEMENT_STATE(editor.Find(Role::kEdit), HasText("Grüße 日本"));
  editor.CloseDiscardingChanges();
  EXPECT_EQ(app.WaitForExit()->code, 0);
  EXPECT_EQ(desktop().ReadHomeFile("old.txt"), "as it was");
}

// For the test below, which runs this program again.
TEST_F(EditorTest, DISABLED_ShowsTheTotal) {
  const Window editor = Launch({EDITOR});
  editor.Resize({500, 300});
  editor.Type("Total: " + internal::GetVariable("TOTAL"));
  EXPECT_SCREEN_MATCHES(editor, "total", {.timeout = 2s});
}

TEST(EditorBaselineTest, IsRecordedHoldsCatchesADigitAndIsAccepted) {
  const TempFolder folder;
  const auto run = [&](const char* total, const char* update) {
    return RunProgram({internal::OwnProgram().string(), "--gtest_also_run_disabled_tests",
                       "--gtest_filter=*ShowsTheTotal", "--panecheck_baselines=größen",
                       "--panecheck_results=results", Cat("--panecheck_update=", update)},
                      folder.path(), {{"TOTAL", total}});
  };
  EXPECT_THAT(run("1,250", "0").output, HasSubstr("Screen has no baseline"));
  EXPECT_EQ(run("1,250", "1").code, 0);
  EXPECT_THAT(folder.Files("größen"),
              ElementsAre(Cat("EditorTest/DISABLED_ShowsTheTotal/total", DEFAULT_VARIANT, ".png")));
  EXPECT_THAT(run("1,250", "0").output, HasSubstr("[  PASSED  ] 1 test"));
  EXPECT_THAT(run("1,260", "0").output, HasSubstr("1 region changed"));

  const Finished accepted =
      RunProgram({PANECHECK_PROGRAM, "accept", "results", "--baselines", "größen"}, folder.path());
  EXPECT_EQ(accepted.code, 0) << accepted.output;
  EXPECT_THAT(run("1,260", "0").output, HasSubstr("[  PASSED  ] 1 test"));
  EXPECT_THAT(RunProgram({PANECHECK_PROGRAM, "report", "results"}, folder.path()).output,
              HasSubstr(".html"));
}

TEST(EditorSessionTest, IsReplayedThroughServe) {
  const TempFolder folder;
  std::string session =
      internal::ReadFile(SOURCE_DIR "/tests/contract/editor.yaml", 1 << 20).value_or("");
  const auto run = [&] {
    folder.Write("editor.yaml", session);
    return RunProgram({PANECHECK_PROGRAM, "run", "editor.yaml"}, folder.path(),
                      {{"PANECHECK", PANECHECK_PROGRAM}, {"EDITOR", EDITOR}});
  };
  const Finished scripted = run();
  EXPECT_EQ(scripted.code, 0) << scripted.output;
  session = internal::ReplaceAll(session, "text: Buy milk}\n", "text: Buy silk}\n");
  EXPECT_EQ(run().code, 1);
}

}  // namespace
}  // namespace panecheck::test
