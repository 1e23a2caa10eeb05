// Windows, and waiting for their state.
#ifndef PANECHECK_WINDOW_H_
#define PANECHECK_WINDOW_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "panecheck/actions.h"
#include "panecheck/area.h"
#include "panecheck/input.h"
#include "panecheck/internal/assertion.h"
#include "panecheck/locator.h"
#include "panecheck/path.h"
#include "panecheck/window_state.h"

// EXPECT_WINDOW_STATE(window, matcher[, WaitOptions])
//
// Waits until the window's state matches, and fails at the timeout with the state that it has.
//
//   EXPECT_WINDOW_STATE(editor, AllOf(pc::Maximized(), pc::HasTitle(HasSubstr("notes.txt"))));
//
// A window that is gone passes only a matcher that asks for that with `Closed()`. So a crash cannot
// pass for `Not(Maximized())`.
#define EXPECT_WINDOW_STATE(...) PANECHECK_EXPECT_(::panecheck::internal::CheckWindow(__VA_ARGS__))
#define ASSERT_WINDOW_STATE(...) PANECHECK_ASSERT_(::panecheck::internal::CheckWindow(__VA_ARGS__))

namespace panecheck {
namespace internal {

struct WindowRef;

}  // namespace internal

using WindowMatcher = ::testing::Matcher<const WindowState&>;

struct ChooseFileOptions {
  bool overwrite = true;  // Whether to agree if the dialog asks. If not, being asked is a failure.
  Timeout timeout = std::nullopt;
};

// A top-level window. Copies stand for the same one. An action returns when the window manager has
// carried it out and the program has heard of it.
class Window {
 public:
  Window() = default;

  // False if the call that should have returned a window failed.
  bool ok() const { return impl_ != nullptr; }

  // As it is at this moment; also once it is closed.
  Reading<WindowState> State(SourceLocation where = Here()) const;

  // Raises it and gives it the keyboard, bringing it back if it is minimized.
  void Activate(WaitOptions options = {}, SourceLocation where = Here()) const;
  void Minimize(WaitOptions options = {}, SourceLocation where = Here()) const;
  void Maximize(WaitOptions options = {}, SourceLocation where = Here()) const;
  // To the normal state, from either of the others.
  void Restore(WaitOptions options = {}, SourceLocation where = Here()) const;

  // These set WindowState::bounds, and restore the window first.
  void Move(Point position, WaitOptions options = {}, SourceLocation where = Here()) const;
  void Resize(Size size, WaitOptions options = {}, SourceLocation where = Here()) const;
  void SetBounds(const Rect& bounds, WaitOptions options = {}, SourceLocation where = Here()) const;
  // To the middle of the monitor. A maximized window stays so.
  void MoveToMonitor(const Monitor& monitor, WaitOptions options = {},
                     SourceLocation where = Here()) const;

  // As its close button does. Returns when the window is gone, or has opened a dialog to ask first.
  void Close(WaitOptions options = {}, SourceLocation where = Here()) const;

  // The same, and answers "Don't Save" or the like to each prompt, until the window is gone.
  void CloseDiscardingChanges(WaitOptions options = {}, SourceLocation where = Here()) const;

  // Waits for a dialog of this window, and returns the topmost one.
  Window Dialog(WaitOptions options = {}, SourceLocation where = Here()) const;
  // The window that this dialog belongs to.
  Window Owner(SourceLocation where = Here()) const;

  // As on a Locator. The items of an open menu are found too; what is in a dialog is not.
  Locator Find(Role role) const;
  Locator Find(Role role, std::string_view name) const;
  Locator Find(const Query& query) const;
  Locator FindOnScreen(std::string_view text) const;
  Locator FindOnScreen(const Image& picture) const;

  // Clicks through the menu bar, or from a button that opens a menu: {"File", "Save As"}.
  void ClickMenu(const std::vector<std::string>& path, WaitOptions options = {},
                 SourceLocation where = Here()) const;
  // Waits for this window's Save As or Open dialog, or is that dialog; and completes it. A relative
  // path counts from the desktop's home folder.
  void ChooseFile(const Utf8Path& file, ChooseFileOptions options = {},
                  SourceLocation where = Here()) const;

  Keyboard keyboard() const;
  Mouse mouse() const;
  // Short for the same calls on keyboard().
  void Type(std::string_view text, TypeOptions options = {}, SourceLocation where = Here()) const;
  void Press(std::string_view chord, WaitOptions options = {}, SourceLocation where = Here()) const;

  // The window's own pixels, even where it is covered or off the screen. The title bar is not among
  // them, and neither are menus and tooltips, which are windows of their own. On Windows, one that
  // does not draw itself on request is raised for a moment, and must be on the screen.
  Image Capture(CaptureOptions options = {}, SourceLocation where = Here()) const;
  // A part of them, counted from the window's top left corner.
  Area Region(const Rect& rect) const;

  operator internal::ScreenTarget() const;  // NOLINT(google-explicit-constructor)

 private:
  friend struct internal::Access;
  explicit Window(std::shared_ptr<const internal::WindowRef> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<const internal::WindowRef> impl_;
};

// Whether both stand for the same window.
bool operator==(const Window& a, const Window& b);
inline bool operator!=(const Window& a, const Window& b) { return !(a == b); }
std::ostream& operator<<(std::ostream& out, const Window& window);

namespace internal {

Verdict CheckWindow(const Window& window, const WindowMatcher& matcher, WaitOptions options = {});
Verdict CheckTree(SourceLocation where, const Window& target, std::string_view name,
                  const TreeOptions& options = {});

}  // namespace internal
}  // namespace panecheck

#endif  // PANECHECK_WINDOW_H_
