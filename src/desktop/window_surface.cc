#include "src/desktop/window_surface.h"

#include <algorithm>
#include <thread>

#include "src/base/rects.h"
#include "src/desktop/frames.h"
#include "src/desktop/input.h"

namespace panecheck::internal {
namespace {

class WindowSurface : public Surface {
 public:
  explicit WindowSurface(WindowRef window)
      : window_(std::move(window)), session_(*window_.session) {}

  absl::StatusOr<Tree> Read(const ReadOptions& options, const Deadline& deadline) override {
    looked_at_ = Clock::now();
    PC_ASSIGN_OR_RETURN(ElementSource * source, Source(deadline));
    absl::StatusOr<Tree> tree = source->Read(options, deadline);
    PC_RETURN_IF_ERROR(RootCause(tree.status()));
    for (const auto& element : tree->storage) session_.secrets().Conceal(element->state);
    return tree;
  }

  absl::Status Fill(const Elements& elements, unsigned details, const Deadline& deadline) override {
    if (elements.empty() || elements[0]->seen) return absl::OkStatus();
    PC_ASSIGN_OR_RETURN(ElementSource * source, Source(deadline));
    PC_RETURN_IF_ERROR(RootCause(source->Fill(elements, details, deadline)));
    for (Element* element : elements) session_.secrets().Conceal(element->state);
    return absl::OkStatus();
  }

  absl::StatusOr<bool> Ask(Element& element, const Request& request,
                           const Deadline& deadline) override {
    if (element.seen) return false;
    PC_ASSIGN_OR_RETURN(ElementSource * source, Source(deadline));
    absl::StatusOr<bool> able = source->Ask(element, request, deadline);
    PC_RETURN_IF_ERROR(RootCause(able.status()));
    PC_RETURN_IF_ERROR(session_.FinishAction(window_.handle, deadline));
    return able;
  }

  absl::StatusOr<std::optional<bool>> WouldHit(Element& element, Point point,
                                               const Deadline& deadline) override {
    PC_ASSIGN_OR_RETURN(ElementSource * source, Source(deadline));
    absl::StatusOr<std::optional<bool>> hit = source->WouldHit(element, point, deadline);
    PC_RETURN_IF_ERROR(RootCause(hit.status()));
    return hit;
  }

  std::string Describe() override { return window_.Name(); }

  std::string Advice() override {
    const auto dialogs = DialogsOf(window_);
    if (!dialogs.ok() || dialogs->empty()) return "";
    return Cat("The window has a dialog, ", Quote(dialogs->back().title),
               ". To search in that: window.Dialog().Find(...)");
  }

  std::string Home() override {
    const auto home = session_.home();
    return home.ok() ? (*home)->path().string() : "";
  }

  absl::StatusOr<Rect> View(bool in_popup) override {
    PC_ASSIGN_OR_RETURN(const WindowState state, ShownStateOf(window_));
    PC_ASSIGN_OR_RETURN(const Rect screen, ScreenBounds(session_));
    return in_popup ? screen : Intersection(screen, state.bounds);
  }

  absl::StatusOr<Rect> PopupArea() override {
    PC_ASSIGN_OR_RETURN(const WindowState state, LiveStateOf(window_));
    PC_ASSIGN_OR_RETURN(const Rect screen, ScreenBounds(session_));
    PC_ASSIGN_OR_RETURN(Platform * platform, session_.platform());
    PC_ASSIGN_OR_RETURN(const std::vector<TopWindow> popups, platform->Popups());
    Rect area;
    for (const TopWindow& popup : popups) {
      if (state.focused && popup.process_id == state.process_id)
        area = Hull(area, Intersection(popup.bounds, screen));
    }
    return area;
  }

  std::shared_ptr<FrameSource> Frames(bool with_popups) override {
    return with_popups ? ScreenFrames(window_.session, std::nullopt) : WindowFrames(window_);
  }

  absl::Status Activate(const Deadline& deadline) override {
    PC_RETURN_IF_ERROR(ShownStateOf(window_).status());
    PC_RETURN_IF_ERROR(RefuseIfBlocked(window_));
    return internal::Activate(window_, deadline.AtLeast(kShortestPatience));
  }

  absl::StatusOr<std::string> CoverAt(Point point, bool in_popup) override {
    PC_RETURN_IF_ERROR(RefuseIfBlocked(window_));
    PC_ASSIGN_OR_RETURN(Platform * platform, session_.platform());
    PC_ASSIGN_OR_RETURN(const TopWindow top, platform->WindowAt(point));
    if (top.popup) return in_popup ? "" : Cat("a popup at ", top.bounds);
    return top.handle == window_.handle ? "" : Cat("another window at ", top.bounds);
  }

  absl::Status MovePointer(Point point, const Deadline& deadline) override {
    return internal::MovePointer(session_, point, deadline);
  }
  absl::Status Click(Point point, const Gesture& gesture, const Deadline& deadline) override {
    return internal::Click(session_, point, gesture, deadline);
  }
  absl::Status Drag(const std::vector<Point>& path, const Gesture& gesture,
                    const Deadline& deadline) override {
    return internal::Drag(session_, path, gesture, deadline);
  }
  absl::Status TurnWheel(Point point, Point notches, const Deadline& deadline) override {
    return Scroll(session_, point, notches, deadline);
  }
  absl::Status Type(std::string_view text, const Deadline& deadline) override {
    return TypeText(session_, text, deadline.AtLeast(kShortestPatience));
  }
  absl::Status Press(std::string_view chord, const Deadline& deadline) override {
    return PressChord(session_, chord, deadline.AtLeast(kShortestPatience));
  }
  void KeepSecret(std::string_view text) override { session_.secrets().Keep(text); }
  std::string AsShown(std::string text) override {
    return session_.secrets().Dotted(std::move(text));
  }

  absl::Status AwaitFrame(const Deadline& deadline) override {
    PC_RETURN_IF_ERROR(session_.FinishAction(window_.handle, deadline));
    return session_.AwaitPainting(deadline);
  }

  // Whatever changes an element repaints it, and so ends this wait. AT-SPI's own signals are not
  // asked for: toolkits send them unevenly, and sending them slows a program down. The pause leaves
  // the program as much time for its work as it has just spent on answering us.
  void WaitForChange(const Deadline& deadline) override {
    const auto spent = std::chrono::ceil<Millis>(Clock::now() - looked_at_);
    const auto rested = Clock::now() + std::min({spent, Millis(100), deadline.remaining()});
    session_.WaitForEvent(deadline);
    std::this_thread::sleep_until(rested);
    looked_at_ = Clock::now();
  }

 private:
  absl::StatusOr<ElementSource*> Source(const Deadline& deadline) {
    PC_ASSIGN_OR_RETURN(const WindowState state, LiveStateOf(window_));
    PC_ASSIGN_OR_RETURN(Platform * platform, session_.platform());
    absl::StatusOr<ElementSource*> source = platform->ElementsOf(state, deadline);
    if (deadline.expired()) PC_RETURN_IF_ERROR(RootCause(source.status()));
    return source;
  }

  // A program that has just ended is not merely silent.
  absl::Status RootCause(const absl::Status& status) {
    if (status.ok()) return status;
    // Its connection goes a moment before its exit status arrives, and before its window.
    const auto program = session_.ProgramOf(window_.process_id);
    const auto exit = program && CodeOf(status) == ErrorCode::kNoAccessibility
                          ? program->process->WaitForExit(Deadline(Millis(250)))
                          : std::nullopt;
    PC_RETURN_IF_ERROR(session_.Health());
    PC_RETURN_IF_ERROR(LiveStateOf(window_).status());
    if (!exit || exit->code == 0) return status;
    program->end_noticed = true;
    return Error(ErrorCode::kProgramExited,
                 Cat("The ", window_.Name(), " has no program: ", program->process->Obituary()));
  }

  WindowRef window_;
  Session& session_;
  Clock::time_point looked_at_ = Clock::now();
};

}  // namespace

Located RootOf(WindowRef window) { return {std::make_shared<WindowSurface>(std::move(window))}; }

}  // namespace panecheck::internal
