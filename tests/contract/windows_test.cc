#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class WindowsTest : public DesktopTest {};

// State() does not wait, so these also show that an action returns only when it is done.
TEST_F(WindowsTest, GoesThroughItsStates) {
  const Window window = Launch({PROBE});
  const Rect screen = desktop().PrimaryMonitor().bounds;
  const Rect normal = window.State()->bounds;
  window.Maximize();
  EXPECT_THAT(*window.State(), AllOf(Maximized(), Not(Normal()),
                                     HasSize(screen.width, testing::Gt(screen.height - 120))));
  window.Minimize();
  EXPECT_THAT(*window.State(),
              AllOf(Minimized(), Not(Maximized()), Not(Visible()), Not(Focused())));
  window.Activate();
  EXPECT_THAT(*window.State(), AllOf(Maximized(), Focused()));
  window.Minimize();
  window.Restore();
  EXPECT_THAT(*window.State(), AllOf(Normal(), Visible(), HasBounds(normal)));
  window.Close();
  EXPECT_THAT(*window.State(), AllOf(Closed(), Not(Normal())));
}

TEST_F(WindowsTest, MovesAndResizes) {
  const Window window = Launch({PROBE});
  window.Move({0, 0});
  EXPECT_THAT(*window.State(), HasBounds({0, 0, 400, 300}));
  window.Resize({500, 350});
  EXPECT_THAT(*window.State(), HasBounds({0, 0, 500, 350}));
  window.Maximize();
  window.SetBounds({-50, 100, 300, 200});
  EXPECT_THAT(*window.State(), AllOf(Normal(), HasPosition(-50, 100), HasSize(300, 200)));
}

TEST_F(WindowsTest, AChangeThatTheProgramForbidsFails) {
  const Window window = Launch({PROBE, "--fixed-size"});
  EXPECT_THAT(Try([&] {
                window.Resize({900, 900}, {.timeout = 200ms});
              }),
              FailsWith(ErrorCode::kTimeout, "can limit its window's size"));
  EXPECT_THAT(Try([&] { window.Maximize({.timeout = 200ms}); }),
              FailsWith(ErrorCode::kTimeout, "did not maximize"));
}

TEST_F(WindowsTest, FindsWindowsByTitleOrProcess) {
  const App app = Start({PROBE, "--title=One"});
  const Window one = app.MainWindow();
  const Window two = Launch({PROBE, "--title=Two"});
  EXPECT_THAT(*desktop().Windows(HasProcessName("probe")), ElementsAre(one, two));
  EXPECT_THAT(*app.Windows(), ElementsAre(one));
  EXPECT_EQ(desktop().WaitForWindow(HasTitle("Two")), two);
  EXPECT_EQ(desktop().WaitForWindow(HasProcessId(app.process_id())), one);
  one.Activate();
  EXPECT_THAT(*desktop().Windows(AllOf(HasProcessName("probe"), Not(Focused()))), ElementsAre(two));
  EXPECT_THAT(Try([&] { desktop().WaitForWindow(HasTitle("Three"), {.timeout = 50ms}); }),
              FailsWith(ErrorCode::kWindowNotFound,
                        AllOf(HasSubstr("No window has a title that is equal to \"Three\""),
                              HasSubstr("window \"Two\" at"))));
  EXPECT_THAT(Try([&] { desktop().WaitForWindow(HasProcessName("probe"), {.timeout = 50ms}); }),
              FailsWith(ErrorCode::kMultipleMatches, "More than one window"));
}

TEST_F(WindowsTest, CloseReturnsWhenTheProgramAsksFirst) {
  const Window window = Launch({PROBE, "--ask-on-close"});
  window.Close();
  const Window dialog = window.Dialog();
  EXPECT_WINDOW_STATE(dialog, AllOf(HasTitle("Really close?"), HasKind(WindowKind::kDialog)));
  EXPECT_EQ(dialog.Owner(), window);
  EXPECT_THAT(
      Try([&] { window.Type("x"); }),
      FailsWith(ErrorCode::kElementNotReady, "blocked by the modal dialog \"Really close?\""));
  dialog.Press("Alt+Y");
  EXPECT_WINDOW_STATE(window, Closed());
}

TEST_F(WindowsTest, TheOwnerTakesInputAsSoonAsItsDialogIsDismissed) {
  const App app = Start({PROBE});
  const Window window = app.MainWindow();
  window.Press("F2");
  window.Dialog().Press("Escape");
  window.Type("back");
  window.Press("F3");
  EXPECT_EVENTUALLY(app.Output(), HasSubstr("text <back>"));
  EXPECT_THAT(Try([&] { window.Dialog({.timeout = 50ms}); }),
              FailsWith(ErrorCode::kWindowNotFound, "has no dialog"));
}

TEST_F(WindowsTest, AWrongStateShowsBothSidesAndTheLastActions) {
  const Window window = Launch({PROBE});
  window.SetBounds({10, 40, 400, 300});
  const auto failures = FailuresOf([&] {
    EXPECT_WINDOW_STATE(window, AllOf(Maximized(), HasTitle("Probe")), {.timeout = 50ms})
        << "my note";
  });
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_THAT(failures[0].message(),
              AllOf(HasSubstr("Window state does not match (waited"), HasSubstr(R"(
  expected: (is maximized) and (has a title that is equal to "Probe")
  actual:   window "Probe" at 10,40 size 400x300 on monitor 0, normal, focused
  evidence: )"),
                    HasSubstr(R"({last.png,last.tree.txt,output.txt}
  last actions:
    windows_test.cc:)"),
                    HasSubstr(": SetBounds 10,40 size 400x300\nmy note")));
}

TEST_F(WindowsTest, AClosedWindowPassesOnlyForClosed) {
  const Window window = Launch({PROBE});
  window.Close();
  ASSERT_WINDOW_STATE(window, testing::AnyOf(Closed(), Minimized()));
  EXPECT_THAT(Try([&] { EXPECT_WINDOW_STATE(window, Not(Maximized())); }),
              FailsWith(ErrorCode::kInvalidWindowHandle, "\"Probe\" is gone"));
  EXPECT_THAT(Try([&] {
                window.Move({1, 1});
              }),
              FailsWith(ErrorCode::kInvalidWindowHandle, "is gone"));
}

TEST(MonitorsTest, AWindowGoesToTheSecondOneAndIsDrivenThere) {
  Desktop desktop({.monitors = {{0, 0, 1280, 800}, {-1024, 0, 1024, 768}}});
  const App app = desktop.Start({PROBE});
  const Window window = app.MainWindow();
  const Monitor second = desktop.SecondaryMonitor();
  EXPECT_EQ(second.bounds.x, -1024);
  EXPECT_WINDOW_STATE(window, OnMonitor(desktop.PrimaryMonitor()));
  window.Maximize();
  window.MoveToMonitor(second);
  EXPECT_WINDOW_STATE(window,
                      AllOf(OnMonitor(second), Maximized(), HasPosition(-1024, testing::_)));
  window.mouse().Click({5, 105});
  EXPECT_EVENTUALLY(app.Output(), HasSubstr("press 1 at 5,5"));
  EXPECT_EQ(desktop.mouse().Position()->x, -1019);
  EXPECT_THAT(desktop.Screen(second).Capture(), HasColorAt({500, 500}, Color{0, 0, 255}));
  const Image all = desktop.Screen().Capture();
  EXPECT_EQ(all.width(), 2304);
  EXPECT_THAT(all, AllOf(HasColorAt({500, 500}, Color{0, 0, 255}),
                         Not(HasColorAt({1500, 500}, Color{0, 0, 255}))));
}

}  // namespace
}  // namespace panecheck::test
