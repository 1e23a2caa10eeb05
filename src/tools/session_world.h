// The desktop for session files: a server of the type panecheck, and assertions on what is really
// there.
#ifndef PANECHECK_SRC_TOOLS_SESSION_WORLD_H_
#define PANECHECK_SRC_TOOLS_SESSION_WORLD_H_

#include "src/desktop/session.h"
#include "src/session/assertions.h"

namespace panecheck::internal::tools {

// world_assertions.cc
std::vector<session::AssertionType> WorldAssertionTypes();

absl::StatusOr<std::shared_ptr<Session>> DesktopOf(const session::Asserted& asserted);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_SESSION_WORLD_H_
