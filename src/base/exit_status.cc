#include "panecheck/exit_status.h"

#include <ostream>

#include "src/base/system.h"
#include "src/base/text.h"

namespace panecheck {

std::ostream& operator<<(std::ostream& out, const ExitStatus& status) {
  if (status.signal != 0) {
    return out << "was killed by signal " << status.signal << " ("
               << internal::SignalName(status.signal) << ")";
  }
  // Lower values are Windows status codes (high bit set), which are usually written in hex.
  if (status.code >= -1) return out << "exited with status " << status.code;
  return out << internal::Cat("exited with status 0x", std::hex, std::uppercase, status.code);
}

}  // namespace panecheck
