#include "src/desktop/desktop_witness.h"

#include "src/desktop/frames.h"
#include "src/desktop/window_surface.h"
#include "src/ui/tree_text.h"

namespace panecheck::internal {
namespace {

class OfADesktop : public Witness {
 public:
  explicit OfADesktop(std::shared_ptr<Session> session) : session_(std::move(session)) {}

  std::optional<Snapshot> Look() override {
    if (!session_->started()) return std::nullopt;
    std::vector<Monitor> monitors = ListMonitors(*session_).value_or(std::vector<Monitor>());
    std::shared_ptr<FrameSource> source = ScreenFrames(session_, std::nullopt);
    if (session_->on_current_display()) {
      const std::vector<WindowState> windows = OwnWindows();
      if (windows.empty()) return std::nullopt;
      source = WindowFrames(RefTo(session_, windows.back()));
      monitors.assign(1, {});
      monitors[0].bounds = windows.back().bounds;
    }
    const absl::StatusOr<Frame> frame =
        source->Capture(/*include_pointer=*/true, Deadline(kShortestPatience));
    return frame.ok() ? std::optional(Snapshot{frame->image.Copy(), monitors}) : std::nullopt;
  }

  std::string TreeText() override {
    std::string text;
    const Deadline deadline(kShortestPatience);
    for (const WindowState& window : OwnWindows()) {
      if (!deadline.expired())
        text += WholeTree(*RootOf(RefTo(session_, window)).surface, deadline);
    }
    return text;
  }

  std::string Output() override {
    std::string text;
    for (const std::shared_ptr<RunningProgram>& program : session_->programs()) {
      const std::string output = program->process->Output();
      text += Cat("==== ", program->process->name(), output.empty() ? " printed nothing" : "", "\n",
                  output, output.empty() || EndsWith(output, "\n") ? "" : "\n");
    }
    text = session_->secrets().Dotted(std::move(text));
    return text;
  }

 private:
  std::vector<WindowState> OwnWindows() {
    std::vector<WindowState> own;
    if (!session_->started()) return own;
    for (const WindowState& window : ListWindows(*session_).value_or(own)) {
      if (window.visible &&
          (!session_->on_current_display() || session_->ProgramOf(window.process_id) != nullptr))
        own.push_back(window);
    }
    return own;
  }

  std::shared_ptr<Session> session_;
};

}  // namespace

std::shared_ptr<Witness> DesktopWitness(std::shared_ptr<Session> session) {
  return std::make_shared<OfADesktop>(std::move(session));
}

}  // namespace panecheck::internal
