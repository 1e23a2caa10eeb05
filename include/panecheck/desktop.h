// panecheck::desktop: real programs on a private desktop.
//
//   class EditorTest : public pc::DesktopTest {};
//
//   TEST_F(EditorTest, ShowsTypedText) {
//     pc::Window editor = Launch({"mousepad"});
//     editor.Type("Hello");
//     EXPECT_WINDOW_STATE(editor, pc::HasTitle(testing::StartsWith("*")));
//     EXPECT_SCREEN_MATCHES(editor, "typed");
//   }
#ifndef PANECHECK_DESKTOP_H_
#define PANECHECK_DESKTOP_H_

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gtest/gtest.h"
#include "panecheck/app.h"              // IWYU pragma: export
#include "panecheck/desktop_options.h"  // IWYU pragma: export
#include "panecheck/image.h"            // IWYU pragma: export
#include "panecheck/path.h"
#include "panecheck/state_matchers.h"  // IWYU pragma: export
#include "panecheck/tray.h"            // IWYU pragma: export
#include "panecheck/window.h"          // IWYU pragma: export

namespace panecheck {
namespace internal {

class Diagnostics;

// Keeps `Launch(command, {})` from being ambiguous.
template <typename Matcher>
using IfWindowMatcher = std::enable_if_t<!std::is_same_v<Matcher, LaunchOptions>>;

}  // namespace internal

// A display with a window manager, a message bus and a home folder, all of its own. They start on
// first use. They and every program on them end with this object or this process, however that
// ends. The destructor closes the programs' windows first, and fails the test if a program has
// crashed, hung or reported an error.
//
// On Windows it is the machine's own desktop, on which tests take turns, with a home folder of its
// own.
class Desktop {
 public:
  explicit Desktop(DesktopOptions options = {});
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  // ---- Programs ----

  // Starts a program, without a shell, and returns its window once that can take input. It is short
  // for Start(command, options).MainWindow().
  Window Launch(const std::vector<std::string>& command, const LaunchOptions& options = {},
                SourceLocation where = Here());
  // The same, for a program whose first window is not the one that the test is about.
  //
  //   pc::Window editor = Launch({"editor"}, pc::HasTitle(EndsWith("- Editor")));
  template <typename Matcher, typename = internal::IfWindowMatcher<Matcher>>
  Window Launch(const std::vector<std::string>& command, const Matcher& window,
                const LaunchOptions& options = {}, SourceLocation where = Here()) {
    return LaunchFor(command, WindowMatcher(window), options, where);
  }
  App Start(const std::vector<std::string>& command, const LaunchOptions& options = {},
            SourceLocation where = Here());

  // The whole environment that puts a process of your own on this desktop. Ending it is up to you.
  Reading<std::map<std::string, std::string>> Environment(SourceLocation where = Here());

  // ---- The home folder ----

  // Empty if it could not be made.
  Utf8Path Home(SourceLocation where = Here());
  // Makes folders as needed, and returns the file's full path.
  Utf8Path WriteHomeFile(const Utf8Path& file, std::string_view content,
                         SourceLocation where = Here());
  // At most 256 MiB. Under EXPECT_EVENTUALLY, a file that is not there yet is waited for.
  Reading<std::string> ReadHomeFile(const Utf8Path& file, SourceLocation where = Here());

  // ---- Windows ----

  // Those that match at this moment, from the bottom of the stack to the top.
  Reading<std::vector<Window>> Windows(const WindowMatcher& matcher = ::testing::_,
                                       SourceLocation where = Here());
  // Waits until exactly one window matches.
  //
  //   pc::Window about = desktop.WaitForWindow(pc::HasTitle(StartsWith("About")));
  Window WaitForWindow(const WindowMatcher& matcher, WaitOptions options = {},
                       SourceLocation where = Here());

  // For a dialog that may come or not, such as a tip of the day. Until the test ends, `handler`
  // runs once for each window that matches. It runs on the test's thread: before an action, or
  // during a wait.
  //
  //   desktop.OnWindow(pc::HasTitle("Tip of the Day"), [](pc::Window tip) { tip.Close(); });
  void OnWindow(const WindowMatcher& matcher, std::function<void(Window)> handler);

  // ---- The tray and notifications, on Linux ----

  // The only icon, or the one with this title or tooltip.
  TrayIcon Tray(std::string_view name = {}) const;
  // All that programs have sent so far, the oldest first.
  Reading<std::vector<DesktopNotification>> Notifications(SourceLocation where = Here());

  // ---- Monitors and pixels ----

  Reading<std::vector<Monitor>> Monitors(SourceLocation where = Here());
  Monitor PrimaryMonitor(SourceLocation where = Here());
  // The first that is not the primary one. It is a failure if there is none.
  Monitor SecondaryMonitor(SourceLocation where = Here());

  // All monitors as one image, one monitor, or a region.
  Area Screen() const;
  Area Screen(const Monitor& monitor) const;
  Area Region(const Rect& rect) const;

  // NOLINTNEXTLINE(google-explicit-constructor)
  operator internal::ScreenTarget() const { return Screen(); }

  // ---- Input ----

  Keyboard keyboard() const;
  Mouse mouse() const;
  Clipboard clipboard() const;

 private:
  friend struct internal::Access;

  Window LaunchFor(const std::vector<std::string>& command,
                   const std::optional<WindowMatcher>& window, const LaunchOptions& options,
                   SourceLocation where);

  std::shared_ptr<internal::DesktopDriver> impl_;
  std::shared_ptr<internal::Diagnostics> diagnostics_;
};

// A fixture that gives each test a new Desktop. For options, pass them from your constructor:
//
//   class WideTest : public pc::DesktopTest {
//    protected:
//     WideTest() : DesktopTest({.size = {2560, 1440}}) {}
//   };
class DesktopTest : public ::testing::Test {
 protected:
  DesktopTest() = default;
  explicit DesktopTest(DesktopOptions options) : desktop_(std::move(options)) {}

  Desktop& desktop() { return desktop_; }

  Window Launch(const std::vector<std::string>& command, const LaunchOptions& options = {},
                SourceLocation where = Here()) {
    return desktop_.Launch(command, options, where);
  }
  template <typename Matcher, typename = internal::IfWindowMatcher<Matcher>>
  Window Launch(const std::vector<std::string>& command, const Matcher& window,
                const LaunchOptions& options = {}, SourceLocation where = Here()) {
    return desktop_.Launch(command, window, options, where);
  }
  App Start(const std::vector<std::string>& command, const LaunchOptions& options = {},
            SourceLocation where = Here()) {
    return desktop_.Start(command, options, where);
  }

 private:
  Desktop desktop_;
};

}  // namespace panecheck

#endif  // PANECHECK_DESKTOP_H_
