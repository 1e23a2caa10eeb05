// Snapshots of windows and monitors.
#ifndef PANECHECK_WINDOW_STATE_H_
#define PANECHECK_WINDOW_STATE_H_

#include <cstdint>
#include <iosfwd>
#include <string>

#include "panecheck/geometry.h"

namespace panecheck {

struct Monitor {
  int index = -1;  // From 0; -1 if the read that gave this monitor failed.
  Rect bounds = {};
  bool primary = false;
};

enum class WindowKind { kNormal, kDialog, kSplash, kOther };

struct WindowState {
  std::uint64_t handle = 0;
  std::string title;
  std::string class_name;
  int process_id = 0;
  std::string process_name;
  WindowKind kind = WindowKind::kNormal;
  std::uint64_t owner = 0;  // For a dialog, the handle of the window that it belongs to.
  bool modal = false;
  Rect bounds;       // On the screen, without the window manager's title bar and border.
  int monitor = -1;  // The index of the monitor that shows most of it.
  bool closed = false;
  bool visible = false;  // Shown, even if another window covers it.
  bool minimized = false;
  bool maximized = false;
  bool focused = false;
};

std::ostream& operator<<(std::ostream& out, const Monitor& monitor);
// window "Untitled 1 - Mousepad" at 640,300 size 640x480 on monitor 0, normal, focused
std::ostream& operator<<(std::ostream& out, const WindowState& state);

}  // namespace panecheck

#endif  // PANECHECK_WINDOW_STATE_H_
