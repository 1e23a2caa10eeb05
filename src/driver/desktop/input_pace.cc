#include "src/driver/desktop/input_pace.h"

namespace panecheck::internal {

InputPace::InputPace(Platform& platform, WindowHandle window, const Deadline& deadline)
    : platform_(platform), wait_limit_(deadline.AtLeast(kMinimumTimeout).remaining()) {
  for (const WindowState& state :
       platform.windows->Windows().value_or(std::vector<WindowState>())) {
    if (window == 0 ? !state.focused : state.handle != window) continue;
    // Of other programs, only toolkits that queue events have a tree. Their animations must not
    // slow the input.
    if (platform.accessibility->CountsFrames(state.process_id) ||
        (!platform.accessibility->HasTree(state.process_id) &&
         platform.windows->RunsFrameLoop(state.handle)))
      window_ = state;
  }
  // A slow frame must not make a key repeat.
  if (frame_by_frame()) platform.input->SetKeyRepeat(false);
}

InputPace::~InputPace() {
  if (frame_by_frame()) platform_.input->SetKeyRepeat(true);
}

absl::Status InputPace::AwaitSeen() const {
  if (!frame_by_frame()) return absl::OkStatus();
  const Deadline deadline(wait_limit_);
  if (!platform_.accessibility->CountsFrames(window_.process_id))
    return platform_.windows->AwaitNextFrame(window_.handle, deadline);
  PC_RETURN_IF_ERROR(platform_.windows->AwaitProgram(window_.handle, deadline));
  return platform_.accessibility->AwaitIdle(window_, Idleness::kInputSeen, deadline).status();
}

}  // namespace panecheck::internal
