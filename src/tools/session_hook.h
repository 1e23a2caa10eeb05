#ifndef PANECHECK_SRC_TOOLS_SESSION_HOOK_H_
#define PANECHECK_SRC_TOOLS_SESSION_HOOK_H_

namespace panecheck::internal {

// Gives session files a desktop, and the assertions on it. It may be called more than once, and
// before main().
void AddDesktopToSessions();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_TOOLS_SESSION_HOOK_H_
