// The public headers and macros, compiled as C++17 without exceptions, after macros that Qt, Xlib
// and <windows.h> define, and with the names of gMock and panecheck in one scope.

// NOLINTBEGIN(bugprone-macro-parentheses,google-build-using-namespace)
#include "gmock/gmock.h"

#define emit
#define signals public
#define slots
#define foreach for
#define forever for (;;)
#define None 0L
#define Status int
#define Always 2
#define Success 0
#define IsMaximized(window) window
#define IsMinimized(window) window
#define IsRestored(window) window
#define FindWindow !
#define FindText !
#define GetObject !
#define RGB(r, g, b) r
#define interface struct
#define small char
#define near
#define far
#define ERROR 0
#define IGNORE 0

#include "panecheck/expose.h"
#include "panecheck/tools.h"
#include "panecheck/web.h"

using namespace panecheck;
using namespace testing;
// NOLINTEND(bugprone-macro-parentheses,google-build-using-namespace)

void UseEveryMacro(Desktop& desktop, const Window& window) {
  EXPECT_WINDOW_STATE(window, AllOf(Visible(), Not(Closed()), HasSize(Gt(1), _))) << "why";
  ASSERT_SCREEN_MATCHES(window, "name") << "why";
  EXPECT_SCREEN_MATCHES(desktop, "name");
  ASSERT_EVENTUALLY(desktop.Windows(), Contains(window));
  const Locator edit = window.Find(Role::kEdit);
  ASSERT_ELEMENT_STATE(edit, AllOf(Visible(), HasText("a"), HasValue(1), Not(HasValue(Gt(2)))));
  EXPECT_ELEMENT_STATE(edit, AllOf(HasProperty("a", "b"), HasProperty("c", Gt(1.5))));
  EXPECT_ELEMENT_COUNT(edit, Gt(1));
  EXPECT_TREE_MATCHES(edit, "name");
  EXPECT_CONSISTENTLY(window.State(), Focused());
}

void UseTraceMatchers(const Trace& trace) {
  EXPECT_THAT(trace, AllOf(CalledTool("a", HasArgument("b", HasSubstr("c")), HasResult("d", Gt(1))),
                           HasTokens(Lt(100)), HasEfficiency(Ge(85))));
}

void UseAnAgent(McpHarness& harness, Desktop& desktop, const Image& before) {
  harness.Connect(DesktopTools(desktop));
  harness.Connect(
      LocalServer({{"time", "Tells the time", [](auto&) { return TextResult("noon"); }}}));
  EXPECT_THAT(harness.Ask("a"), HasAnswer(JudgedTrue("b")));
  EXPECT_THAT(*harness.Notifications(), Notified("a", HasParameter("b", Gt(1))));
  ASSERT_SCREEN_SHOWS(desktop, "a") << "why";
  EXPECT_CHANGE_SHOWS(before, desktop, "a");
}
