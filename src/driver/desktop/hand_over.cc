#include "src/driver/desktop/hand_over.h"

#include <algorithm>

namespace panecheck::internal {
namespace {

// A window that opens later than this has nothing to do with a launcher.
constexpr Millis kLongestHandOver{30'000};

bool IsAmong(const WindowState& window, const std::vector<WindowState>& others) {
  return std::any_of(others.begin(), others.end(), [&](const WindowState& other) {
    return other.handle == window.handle && other.process_id == window.process_id;
  });
}

bool ExitedWithZero(RunningProgram& program) {
  return program.process->finished() && program.process->exit_status()->code == 0;
}

bool AnotherInstanceRuns(DesktopDriver& desktop, const RunningProgram& program) {
  return std::any_of(desktop.programs().begin(), desktop.programs().end(), [&](const auto& other) {
    return other->process->name() == program.process->name() && !other->process->finished();
  });
}

bool MayBeLauncher(const RunningProgram& program) {
  return kOnWindows && !program.had_window && Clock::now() - program.started < kLongestHandOver;
}

// The user shares the desktop, so a new window counts only if its process is also new, has the
// launcher's name, or is a packaged app. Windows starts packaged apps in advance.
void FollowLauncher(RunningProgram& program, const WindowState& window) {
  if (!window.visible || window.owner != 0 || window.kind == WindowKind::kOther) return;
  if (program.process->Adopt(window.process_id)) {
    program.had_window = true;
  } else if (AsciiLower(window.process_name) == AsciiLower(program.process->name()) ||
             window.class_name == "ApplicationFrameWindow") {
    program.had_window = true;
    program.borrowed_windows.push_back(window);
  }
}

}  // namespace

bool MayHaveHandedOver(DesktopDriver& desktop, RunningProgram& program) {
  return ExitedWithZero(program) && (MayBeLauncher(program) || !program.borrowed_windows.empty() ||
                                     AnotherInstanceRuns(desktop, program));
}

std::vector<WindowState> WindowsOf(DesktopDriver& desktop, RunningProgram& program,
                                   const std::vector<WindowState>& all) {
  const bool left = ExitedWithZero(program);
  const auto is_borrowed = [&](const WindowState& window) {
    return std::any_of(desktop.programs().begin(), desktop.programs().end(),
                       [&](const auto& any) { return IsAmong(window, any->borrowed_windows); });
  };
  for (const WindowState& window : all) {
    if (left && MayBeLauncher(program) && !IsAmong(window, program.windows_before) &&
        desktop.ProgramOf(window.process_id) == nullptr && !is_borrowed(window)) {
      FollowLauncher(program, window);
    }
  }
  std::vector<WindowState> windows;
  for (const WindowState& window : all) {
    const auto owner = desktop.ProgramOf(window.process_id);
    const bool of_instance = left && owner != nullptr &&
                             owner->process->name() == program.process->name() &&
                             !IsAmong(window, program.windows_before);
    program.had_window |= of_instance;
    if (owner.get() == &program || of_instance || IsAmong(window, program.borrowed_windows))
      windows.push_back(window);
  }
  return windows;
}

}  // namespace panecheck::internal
