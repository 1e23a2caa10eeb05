#include "matchers/desktop/handles.h"

namespace panecheck::internal {

Window MakeWindow(WindowRef window) {
  window.desktop->seen_windows().insert(window.handle);
  return MakeMainWindow(std::move(window));
}

Window MakeMainWindow(WindowRef window) {
  return Access::Make<Window>(std::make_shared<const WindowRef>(std::move(window)));
}

Reading<std::vector<Window>> ReadWindows(const std::shared_ptr<DesktopDriver>& desktop,
                                         const std::shared_ptr<RunningProgram>& program,
                                         const WindowMatcher& matcher, SourceLocation where) {
  return Read("Windows", where, {}, [&](const Deadline&) -> absl::StatusOr<std::vector<Window>> {
    if (desktop == nullptr) return EmptyHandle("App");
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> states,
                        program ? ListWindows(*desktop, *program) : ListWindows(*desktop));
    std::vector<Window> windows;
    for (const WindowState& state : states) {
      if (matcher.Matches(state)) windows.push_back(MakeWindow(RefTo(desktop, state)));
    }
    return windows;
  });
}

Window WaitForWindow(const std::shared_ptr<DesktopDriver>& desktop,
                     const std::shared_ptr<RunningProgram>& program, const WindowMatcher& matcher,
                     const Timeout& timeout, SourceLocation where) {
  const WindowSearch search = {[&](const WindowState& state) { return matcher.Matches(state); },
                               testing::DescribeMatcher<const WindowState&>(matcher), program};
  return *PerformForValue(
      {"WaitForWindow", where, timeout}, [&](const Deadline& deadline) -> absl::StatusOr<Window> {
        if (desktop == nullptr) return EmptyHandle("App");
        PC_ASSIGN_OR_RETURN(const WindowState state, AwaitWindow(*desktop, search, deadline));
        return MakeWindow(RefTo(desktop, state));
      });
}

}  // namespace panecheck::internal
