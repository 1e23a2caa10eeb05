#ifndef PANECHECK_SRC_DESKTOP_DESKTOP_WITNESS_H_
#define PANECHECK_SRC_DESKTOP_DESKTOP_WITNESS_H_

#include <memory>

#include "src/desktop/session.h"
#include "src/results/witness.h"

namespace panecheck::internal {

// On the user's own display, it sees only the windows of the test's programs.
std::shared_ptr<Witness> DesktopWitness(std::shared_ptr<Session> session);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DESKTOP_DESKTOP_WITNESS_H_
