#include <csignal>

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class ProgramsTest : public DesktopTest {};

TEST_F(ProgramsTest, LaunchReturnsAFocusedWindow) {
  const Window window = Launch({PROBE, "--title=Grüße"});
  EXPECT_THAT(*window.State(), AllOf(HasTitle("Grüße"), Focused(), Visible(), Normal(),
                                     HasSize(400, 300), HasProcessName("probe"), OnMonitor(0)));
}

TEST_F(ProgramsTest, LaunchSeesThroughAWrapperThatDetachesAndLeaves) {
  EXPECT_WINDOW_STATE(Launch({"sh", "-c", "setsid \"$0\" &", PROBE}), HasTitle("Probe"));
}

TEST_F(ProgramsTest, LaunchFollowsAHandOverToARunningInstance) {
  const Window first = Launch({"mousepad"});
  const Window second =
      Launch({"mousepad", "--opening-mode=window", desktop().WriteHomeFile("b.txt", "b")});
  EXPECT_NE(first, second);
  EXPECT_WINDOW_STATE(second, HasTitle(HasSubstr("b.txt")));
}

TEST_F(ProgramsTest, TheMainWindowIsNotTheSplashScreen) {
  const App app = Start({PROBE, "--splash"});
  const Window splash = app.WaitForWindow(HasKind(WindowKind::kSplash));
  EXPECT_WINDOW_STATE(app.MainWindow(), HasTitle("Probe"));
  EXPECT_WINDOW_STATE(splash, Closed());
}

TEST_F(ProgramsTest, AProgramGetsWhatABuildNeedsAndNoSecret) {
  setenv("MY_API_KEY", "secret", 1);
  setenv("GCOV_PREFIX", "/coverage", 1);
  desktop().WriteHomeFile("work/a.txt", "content\n");
  const App app = Start({"sh", "-c", "cat a.txt; env"},
                        {.environment = {{"MINE", "a b"}}, .working_folder = "work"});
  EXPECT_EQ(app.WaitForExit()->code, 0);
  EXPECT_THAT(app.Output(),
              AllOf(testing::StartsWith("content\n"), HasSubstr("MINE=a b\n"), HasSubstr("TZ=UTC"),
                    HasSubstr("GCOV_PREFIX=/coverage"), Not(HasSubstr("secret")),
                    HasSubstr("HOME=" + desktop().Home().string())));
  unsetenv("GCOV_PREFIX");
}

TEST_F(ProgramsTest, HomeFilesStayInTheHomeFolder) {
  EXPECT_THAT(Try([&] { desktop().WriteHomeFile("../x", ""); }),
              FailsWith(ErrorCode::kInvalidArgument, "inside the home"));
  Start({"sh", "-c", "sleep 0.1; echo late > late.txt"});
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("late.txt"), "late\n");
}

TEST_F(ProgramsTest, OnlyTheDesktopsEnvironmentOpensItsDisplay) {
  internal::Variables environment = *desktop().Environment();
  EXPECT_EQ(RunProgram({"xclip", "-i", "/dev/null"}, {}, environment).code, 0);
  environment["XAUTHORITY"] = "/dev/null";
  EXPECT_THAT(RunProgram({"xclip", "-i", "/dev/null"}, {}, environment).output,
              HasSubstr("Can't open display"));
}

TEST_F(ProgramsTest, AnOldWindowStaysClosedAfterARestart) {
  const App app = Start({PROBE});
  const Window old = app.MainWindow();
  app.Terminate();
  EXPECT_EQ(app.WaitForExit()->signal, SIGTERM);
  EXPECT_EQ(app.Running(), false);
  const Window fresh = Launch({PROBE});
  EXPECT_WINDOW_STATE(old, Closed());
  EXPECT_WINDOW_STATE(fresh, Not(Closed()));
}

TEST_F(ProgramsTest, AProgramThatExitsIsReportedWithItsOutput) {
  EXPECT_THAT(Try([&] {
                Launch({"sh", "-c", "echo no licence >&2; exit 4"});
              }),
              FailsWith(ErrorCode::kProgramExited,
                        AllOf(HasSubstr("sh exited with status 4"), HasSubstr("| no licence"))));
  EXPECT_THAT(Try([&] { Launch({"no-such-editor"}); }),
              FailsWith(ErrorCode::kNotInstalled, "not on PATH"));
}

TEST_F(ProgramsTest, AProgramWithoutAWindowTimesOut) {
  EXPECT_THAT(Try([&] {
                Launch({"sleep", "100"}, {.timeout = 100ms});
              }),
              FailsWith(ErrorCode::kWindowNotFound, "No window of sleep appeared (waited"));
  EXPECT_THAT(Try([&] {
                Start({"sleep", "100"}).WaitForExit({.timeout = 10ms});
              }),
              FailsWith(ErrorCode::kTimeout, "still running"));
}

TEST_F(ProgramsTest, ACrashIsTheCauseOfTheNextFailure) {
  const Window window = Launch({PROBE});
  window.Press("F12");
  EXPECT_THAT(Try([&] { EXPECT_WINDOW_STATE(window, Not(Maximized())); }),
              FailsWith(ErrorCode::kProgramExited,
                        AllOf(HasSubstr("killed by signal 6"), HasSubstr("| key down F12"))));
}

TEST_F(ProgramsTest, AHungProgramIsNamed) {
  const App app = Start({PROBE});
  const Window window = app.MainWindow();
  EXPECT_THAT(Try([&] { window.Press("F9", {.timeout = 100ms}); }),
              FailsWith(ErrorCode::kNotResponding, "probe does not respond"));
}

TEST_F(ProgramsTest, TerminateStillActsAfterAFailure) {
  const App app = Start({"sleep", "100"});
  EXPECT_FALSE(Try([&] {
                 Launch({"no-such-editor"});
                 app.Terminate();
               }).ok());
  EXPECT_EQ(app.Running(), false);
}

TEST_F(ProgramsTest, ADeathTestLeavesTheDesktopAlone) {
  const Window window = Launch({PROBE});
  EXPECT_EXIT(
      {
        desktop().~Desktop();
        std::_Exit(1);
      },
      testing::ExitedWithCode(1), "");
  window.Maximize();
  EXPECT_WINDOW_STATE(window, Maximized());
}

TEST(HandlesTest, AWindowOutlivesItsDesktopOnlyAsAnError) {
  const Window window = Desktop().Launch({PROBE});
  EXPECT_THAT(Try([&] { window.Maximize(); }),
              FailsWith(ErrorCode::kDisplayLost, "has been destroyed"));
  EXPECT_THAT(Try([] { Window().Maximize(); }),
              FailsWith(ErrorCode::kInvalidArgument, "This Window is empty"));
  EXPECT_THAT(Try([] {
                Desktop({.size = {0, 0}}).Monitors();
              }),
              FailsWith(ErrorCode::kInvalidArgument, "not 0x0"));
}

}  // namespace
}  // namespace panecheck::test
