// What searching and acting need from a window or a page. Waiting, checking and wording stay on the
// other side, where all surfaces share them.
#ifndef PANECHECK_SRC_UI_SURFACE_H_
#define PANECHECK_SRC_UI_SURFACE_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "panecheck/desktop_options.h"
#include "src/image/frame_source.h"
#include "src/ui/tree.h"

namespace panecheck::internal {

struct ReadOptions {
  bool hidden = false;  // Whether to read what is not shown as well.
  bool whole = false;   // Whether to read all of a large collection, and not a sample.
  // If set, the items of a large collection may be left out unless their names pass.
  std::function<bool(const std::string&)> wanted_name = nullptr;
  // Whether only cells are wanted of a table's rows, and not what is in the cells.
  bool wants_only_cells = false;
};

// What Read leaves out, or what may have changed since. These are bits.
enum Detail : unsigned {
  kFlags = 1,  // Enabled, focused, checked and so on.
  kBounds = 2,
  kContent = 4,   // Text and value.
  kIdentity = 8,  // Id, description and label.
  kAllDetails = 15,
  kClassName = 16,  // Only the MCP tools want it, so it is not among those.
};

struct Request {
  // kRealizeItem asks a virtualized list to make an element for its item that is named `text`.
  enum Kind { kFocus, kInvoke, kToggleExpanded, kScrollTo, kSetText, kSetValue, kRealizeItem } kind;
  std::string text = {};
  double value = 0;
};

// The accessibility tree of one window or page: AT-SPI, UI Automation or a browser's own.
class ElementSource {
 public:
  virtual ~ElementSource() = default;

  // Roles, names and flags. The deadline bounds only how long a silent program is waited for.
  virtual absl::StatusOr<Tree> Read(const ReadOptions& options, const Deadline& deadline) = 0;
  virtual absl::Status Fill(const Elements& elements, unsigned details,
                            const Deadline& deadline) = 0;

  // False if the element cannot do that. It returns even if the request opens a modal dialog.
  virtual absl::StatusOr<bool> Ask(Element& element, const Request& request,
                                   const Deadline& deadline) = 0;

  // Whether the program itself says that the mouse would hit the element at `point`. Nothing, where
  // it cannot tell which of two overlapping elements is on top.
  virtual absl::StatusOr<std::optional<bool>> WouldHit(Element& element, Point point,
                                                       const Deadline& deadline) = 0;
};

struct Gesture {
  MouseButton button = MouseButton::kLeft;
  std::string modifiers = {};  // A chord to hold meanwhile.
  int clicks = 1;
  // A click soon after another at the same place would make a double click, so it waits. That is
  // needless for a push button, which takes a double click as two clicks.
  bool may_pair_up = false;
};

// All points are on the screen. Input returns when the program has taken it.
class Surface : public ElementSource {
 public:
  // `window "Editor"`
  virtual std::string Describe() = 0;
  // What else may explain a missing element, such as an open dialog; or nothing.
  virtual std::string Advice() = 0;
  // What `panecheck inspect` needs to show it.
  virtual std::string InspectArguments() { return "-- PROGRAM"; }
  // The path of the program's home folder, which differs from run to run.
  virtual std::string Home() = 0;

  // Where elements can be seen; in a popup they may lie outside the window.
  virtual absl::StatusOr<Rect> View(bool in_popup) = 0;
  // Round its open popups; empty if there is none.
  virtual absl::StatusOr<Rect> PopupArea() = 0;
  virtual std::shared_ptr<FrameSource> Frames(bool with_popups) = 0;
  // Frames that have at least this part.
  virtual std::shared_ptr<FrameSource> FramesRound(const Rect& /*part*/, bool in_popup) {
    return Frames(in_popup);
  }

  // Those of the tree's elements below any of `scope` that match.
  virtual absl::StatusOr<Elements> SelectByCss(const Tree& /*tree*/, const Elements& /*scope*/,
                                               const std::string& /*css*/,
                                               const Deadline& /*deadline*/) {
    return Error(ErrorCode::kUnsupported, "Css() finds elements only on a pc::Page.");
  }

  // Brings it to the front and gives it the keyboard. Fails while a modal dialog blocks it.
  virtual absl::Status Activate(const Deadline& deadline) = 0;
  // Names whatever lies over the surface at `point`; or gives nothing.
  virtual absl::StatusOr<std::string> CoverAt(Point point, bool in_popup) = 0;

  virtual absl::Status MovePointer(Point point, const Deadline& deadline) = 0;
  virtual absl::Status Click(Point point, const Gesture& gesture, const Deadline& deadline) = 0;
  virtual absl::Status Drag(const std::vector<Point>& path, const Gesture& gesture,
                            const Deadline& deadline) = 0;
  virtual absl::Status TurnWheel(Point point, Point notches, const Deadline& deadline) = 0;
  virtual absl::Status Type(std::string_view text, const Deadline& deadline) = 0;
  virtual absl::Status Press(std::string_view chord, const Deadline& deadline) = 0;

  // From now on, this text reads as dots wherever an element shows it.
  virtual void KeepSecret(std::string_view text) = 0;
  // What an element that has this text then reads as.
  virtual std::string AsShown(std::string text) = 0;

  // Returns when the program has laid out and painted a new frame, if it wanted to.
  virtual absl::Status AwaitFrame(const Deadline& deadline) = 0;
  // Returns when a new look is worth taking, and in any case within some tens of milliseconds.
  virtual void WaitForChange(const Deadline& deadline) = 0;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_UI_SURFACE_H_
