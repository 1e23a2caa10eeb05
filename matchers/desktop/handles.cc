#include "matchers/desktop/handles.h"

namespace panecheck::internal {

Window MakeWindow(WindowRef window) {
  return Access::Make<Window>(std::make_shared<const WindowRef>(std::move(window)));
}

Reading<std::vector<Window>> ReadWindows(const std::shared_ptr<Session>& session,
                                         const std::shared_ptr<RunningProgram>& program,
                                         const WindowMatcher& matcher, SourceLocation where) {
  return Read("Windows", where, {}, [&](const Deadline&) -> absl::StatusOr<std::vector<Window>> {
    if (session == nullptr) return EmptyHandle("App");
    PC_ASSIGN_OR_RETURN(const std::vector<WindowState> states,
                        program ? ListWindows(*session, *program) : ListWindows(*session));
    std::vector<Window> windows;
    for (const WindowState& state : states) {
      if (matcher.Matches(state)) windows.push_back(MakeWindow(RefTo(session, state)));
    }
    return windows;
  });
}

Window WaitForWindow(const std::shared_ptr<Session>& session,
                     const std::shared_ptr<RunningProgram>& program, const WindowMatcher& matcher,
                     const Timeout& timeout, SourceLocation where) {
  const WindowSearch search = {[&](const WindowState& state) { return matcher.Matches(state); },
                               testing::DescribeMatcher<const WindowState&>(matcher), program};
  return *Obtain(
      {"WaitForWindow", where, timeout}, [&](const Deadline& deadline) -> absl::StatusOr<Window> {
        if (session == nullptr) return EmptyHandle("App");
        PC_ASSIGN_OR_RETURN(const WindowState state, AwaitWindow(*session, search, deadline));
        return MakeWindow(RefTo(session, state));
      });
}

}  // namespace panecheck::internal
