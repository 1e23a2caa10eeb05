#include "panecheck/window_state.h"

#include "src/base/text.h"

namespace panecheck {

std::ostream& operator<<(std::ostream& out, const WindowState& state) {
  out << (state.kind == WindowKind::kDialog ? "dialog " : "window ")
      << internal::Quote(state.title);
  if (state.closed) return out << ", closed";
  out << " at " << state.bounds;
  if (state.monitor >= 0) out << " on monitor " << state.monitor;
  out << (state.minimized ? ", minimized" : state.maximized ? ", maximized" : ", normal");
  return out << (state.focused ? ", focused" : ", not focused") << (state.modal ? ", modal" : "");
}

}  // namespace panecheck
