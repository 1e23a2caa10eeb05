// The interfaces between the driver and one window or page. A back end implements them. Waiting,
// checking and the wording of errors stay in the driver, so that all back ends share them.

#ifndef PANECHECK_SRC_DRIVER_SURFACE_H_
#define PANECHECK_SRC_DRIVER_SURFACE_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <optional>
#include "panecheck/desktop_options.h"
#include "src/base/wait.h"
#include "src/driver/tree.h"
#include "src/driver/typed_secrets.h"
#include "src/image/frame_source.h"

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

  // Those of the tree's elements below any of `scope` that match.
  virtual absl::StatusOr<Elements> SelectByCss(const Tree& /*tree*/, const Elements& /*scope*/,
                                               const std::string& /*css*/,
                                               const Deadline& /*deadline*/) {
    return Error(ErrorCode::kUnsupported, "Css() finds elements only on a pc::Page.");
  }
};

struct Gesture {
  MouseButton button = MouseButton::kLeft;
  std::string modifiers = {};  // A chord to hold meanwhile.
  int clicks = 1;
  // A click soon after another at the same place would make a double click, so it waits. That is
  // needless for a push button, which takes a double click as two clicks.
  bool allow_double_click = false;
};

// The pointer and the keyboard. Points are on the screen. A call returns when the program has taken
// the input.
class SurfaceInput {
 public:
  virtual ~SurfaceInput() = default;

  // Brings the surface to the front and gives it the keyboard. Fails while a modal dialog blocks
  // it.
  virtual absl::Status Activate(const Deadline& deadline) = 0;
  virtual absl::Status MovePointer(Point point, const Deadline& deadline) = 0;
  virtual absl::Status Click(Point point, const Gesture& gesture, const Deadline& deadline) = 0;
  virtual absl::Status Drag(const std::vector<Point>& path, const Gesture& gesture,
                            const Deadline& deadline) = 0;
  virtual absl::Status TurnWheel(Point point, Point notches, const Deadline& deadline) = 0;
  virtual absl::Status Type(std::string_view text, const Deadline& deadline) = 0;
  virtual absl::Status Press(std::string_view chord, const Deadline& deadline) = 0;
};

// What is visible of the surface, and its frames.
class SurfaceView {
 public:
  virtual ~SurfaceView() = default;

  // Where elements can be seen. In a popup they may lie outside the window.
  virtual absl::StatusOr<Rect> VisibleArea(bool in_popup) = 0;
  // The bounding box of the open popups. It is empty if there is none.
  virtual absl::StatusOr<Rect> PopupArea() = 0;
  // Names whatever covers the surface at `point`. Empty if nothing does.
  virtual absl::StatusOr<std::string> CoverAt(Point point, bool in_popup) = 0;
  virtual std::shared_ptr<FrameSource> Frames(bool with_popups) = 0;
  // Frames that contain at least this part.
  virtual std::shared_ptr<FrameSource> FramesContaining(const Rect& /*part*/, bool in_popup) {
    return Frames(in_popup);
  }
  // Returns when the program has laid out and painted a new frame, if it wanted to.
  virtual absl::Status AwaitFrame(const Deadline& deadline) = 0;
};

// Facts for messages and tree baselines.
struct SurfaceInfo {
  std::string url = {};                         // Of a page.
  std::optional<std::string> open_dialog = {};  // The title of a window's topmost dialog.
  // Text that differs from run to run: the home folder, or a test server's origin.
  std::string home = {};
};

// One window or page.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual ElementSource& elements() = 0;
  virtual SurfaceInput& input() = 0;
  virtual SurfaceView& view() = 0;
  virtual TypedSecrets& secrets() = 0;

  // `window "Editor"`
  virtual std::string Describe() = 0;
  virtual SurfaceInfo Info() = 0;
  // Returns when something may have changed, and in any case within some tens of milliseconds.
  virtual void WaitForChange(const Deadline& deadline) = 0;

  // These are ElementSource's calls, with the secrets masked.
  absl::StatusOr<Tree> ReadTree(const ReadOptions& options, const Deadline& deadline) {
    PC_ASSIGN_OR_RETURN(Tree tree, elements().Read(options, deadline));
    for (const auto& element : tree.storage) secrets().Redact(element->state);
    return tree;
  }
  absl::Status ReadDetails(const Elements& wanted, unsigned details, const Deadline& deadline) {
    PC_RETURN_IF_ERROR(elements().Fill(wanted, details, deadline));
    for (Element* element : wanted) secrets().Redact(element->state);
    return absl::OkStatus();
  }
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_SURFACE_H_
