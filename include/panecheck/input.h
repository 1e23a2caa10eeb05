// The keyboard, the mouse and the clipboard of a desktop. An action returns when the program has
// taken its events.
#ifndef PANECHECK_INPUT_H_
#define PANECHECK_INPUT_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "panecheck/actions.h"
#include "panecheck/desktop_options.h"
#include "panecheck/geometry.h"

namespace panecheck {
namespace internal {

struct Access;
struct InputTarget;
class DesktopDriver;

}  // namespace internal

struct TypeOptions {
  bool clear = false;   // Whether the text replaces what is there.
  bool secret = false;  // Keeps the text out of messages and results.
  Timeout timeout = std::nullopt;
};

struct ClickOptions {
  MouseButton button = MouseButton::kLeft;
  std::string modifiers = {};  // Held meanwhile, such as "Ctrl+Shift".
  Timeout timeout = std::nullopt;
};

// `desktop.keyboard()` types into whichever window has the focus, and `window.keyboard()` activates
// its window first.
class Keyboard {
 public:
  // Any UTF-8 text, whatever the layout and whichever keys are held. "\n" is Enter, "\t" is Tab.
  void Type(std::string_view text, TypeOptions options = {}, SourceLocation where = Here()) const;

  // A key or a chord: "Enter", "F5", "Ctrl+Shift+S", "Ctrl++".
  void Press(std::string_view chord, WaitOptions options = {}, SourceLocation where = Here()) const;

  // What is still down at the end of a test is released then.
  void Down(std::string_view chord, WaitOptions options = {}, SourceLocation where = Here()) const;
  void Up(std::string_view chord, WaitOptions options = {}, SourceLocation where = Here()) const;

 private:
  friend struct internal::Access;
  explicit Keyboard(std::shared_ptr<internal::InputTarget> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<internal::InputTarget> impl_;
};

// The points of `desktop.mouse()` are on the screen. Those of `window.mouse()` count from the
// window's top left corner, and the window is raised first if another one is in the way.
class Mouse {
 public:
  void MoveTo(Point point, WaitOptions options = {}, SourceLocation where = Here()) const;

  // Two clicks never merge into a double click: the second one waits.
  void Click(Point point, const ClickOptions& options = {}, SourceLocation where = Here()) const;
  void DoubleClick(Point point, const ClickOptions& options = {},
                   SourceLocation where = Here()) const;
  void RightClick(Point point, ClickOptions options = {}, SourceLocation where = Here()) const;
  void MiddleClick(Point point, ClickOptions options = {}, SourceLocation where = Here()) const;

  // Presses at the first point, moves through the others and releases at the last.
  void Drag(const std::vector<Point>& path, const ClickOptions& options = {},
            SourceLocation where = Here()) const;

  // Turns the wheel over `point` by so many notches: {0, 3} is three down, {-1, 0} is one left.
  void Scroll(Point point, Point notches, WaitOptions options = {},
              SourceLocation where = Here()) const;

  // Wherever the pointer is.
  void Down(MouseButton button = MouseButton::kLeft, WaitOptions options = {},
            SourceLocation where = Here()) const;
  void Up(MouseButton button = MouseButton::kLeft, WaitOptions options = {},
          SourceLocation where = Here()) const;

  Reading<Point> Position(SourceLocation where = Here()) const;

 private:
  friend struct internal::Access;
  explicit Mouse(std::shared_ptr<internal::InputTarget> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<internal::InputTarget> impl_;
};

class Clipboard {
 public:
  // Empty if the clipboard holds no text. At most 64 MiB are read.
  Reading<std::string> Text(WaitOptions options = {}, SourceLocation where = Here()) const;
  // The text never appears in a message.
  void SetText(std::string_view text, WaitOptions options = {},
               SourceLocation where = Here()) const;

 private:
  friend struct internal::Access;
  explicit Clipboard(std::shared_ptr<internal::DesktopDriver> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<internal::DesktopDriver> impl_;
};

}  // namespace panecheck

#endif  // PANECHECK_INPUT_H_
