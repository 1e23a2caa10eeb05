// Gives the elements of GTK 4 the names that a user sees, whatever its version.

#ifndef PANECHECK_SRC_BACKENDS_ATSPI_GTK4_NAMES_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_GTK4_NAMES_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

absl::Status RepairGtk4Names(Program& program, Tree& tree, const Deadline& deadline);

bool IsGtkClassName(const std::string& name);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_GTK4_NAMES_H_
