// A program that reads its input once a frame sees every click and key.

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using FrameLoopTest = DesktopTest;

TEST_F(FrameLoopTest, AnOpenGlProgramSeesEachClickAndKey) {
  const Window game = Launch({GAME_SDL});
  for (const int x : {20, 120, 220}) game.mouse().Click({x, 50});
  game.mouse().DoubleClick({300, 50});
  game.Type("wwasd");
  game.Press("Backspace");
  game.Press("Ctrl+A");
  EXPECT_WINDOW_STATE(
      game,
      HasTitle("Seen: click20 click120 click220 click300 click300 W W A S D Backspace Ctrl+A"));
  EXPECT_EQ(game.Capture().At({10, 10}), (Color{0, 0, 255}));
}

}  // namespace
}  // namespace panecheck::test
