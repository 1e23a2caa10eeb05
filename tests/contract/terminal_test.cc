// xterm answers no ping, and reads the keyboard layout only when it handles a key.

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using TerminalTest = DesktopTest;

TEST_F(TerminalTest, GetsMoreCharactersThanTheLayoutHasSpareKeys) {
  const Window terminal = Launch({"xterm", "-u8", "-e", "sh", "-c", "cat > $HOME/typed.txt"});
  std::string text;
  for (int line = 0; line < 3; ++line) {
    text += "Съешь же ещё этих мягких французских булок, да выпей чаю.\n";
    text += "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία. Grüße! 春夏秋冬東西南北\n";
  }
  terminal.Type(text);
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("typed.txt"), text);
}

TEST_F(TerminalTest, MovesToTheExactPositionDespiteItsOwnBorder) {
  for (const char* border : {"1", "4"}) {
    const Window terminal = Launch({"xterm", "-bw", border});
    terminal.Move({120, 90});
    EXPECT_EQ(terminal.State()->bounds.position(), (Point{120, 90}));
  }
}

}  // namespace
}  // namespace panecheck::test
