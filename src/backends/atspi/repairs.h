#ifndef PANECHECK_SRC_BACKENDS_ATSPI_REPAIRS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_REPAIRS_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// Applies the toolkit corrections that depend on more than one node to a newly read tree. It fixes
// names and visibility, and removes nodes that are gone or not wanted.
absl::Status Repair(Program& program, Tree& tree, bool keep_hidden, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_REPAIRS_H_
