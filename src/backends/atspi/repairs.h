#ifndef PANECHECK_SRC_BACKENDS_ATSPI_REPAIRS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_REPAIRS_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// Makes a tree that has just been walked read alike in all toolkits, where that takes a look at
// more than one node: settles names and what is shown, and removes what has gone or is not wanted.
absl::Status Repair(Program& program, Tree& tree, bool keep_hidden, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_REPAIRS_H_
