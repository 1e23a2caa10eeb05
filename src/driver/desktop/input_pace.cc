#include "src/driver/desktop/input_pace.h"

namespace panecheck::internal {

InputPace::InputPace(Platform& platform, WindowHandle window, const Deadline& deadline)
    : platform_(platform), wait_limit_(deadline.AtLeast(kMinimumTimeout).remaining()) {
  for (const WindowState& state :
       platform.windows->Windows().value_or(std::vector<WindowState>())) {
    // Only toolkits that queue events have a tree. Their animations must not slow the input.
    if ((window == 0 ? state.focused : state.handle == window) &&
        !platform.accessibility->HasTree(state.process_id) &&
        platform.windows->RunsFrameLoop(state.handle))
      window_ = state.handle;
  }
  // A slow frame must not make a key repeat.
  if (frame_by_frame()) platform.input->SetKeyRepeat(false);
}

InputPace::~InputPace() {
  if (frame_by_frame()) platform_.input->SetKeyRepeat(true);
}

absl::Status InputPace::AwaitSeen() const {
  if (!frame_by_frame()) return absl::OkStatus();
  return platform_.windows->AwaitNextFrame(window_, Deadline(wait_limit_));
}

}  // namespace panecheck::internal
