// Corrects what GTK 4 says about which elements are shown, and where.

#ifndef PANECHECK_SRC_BACKENDS_ATSPI_GTK4_LAYOUT_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_GTK4_LAYOUT_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

absl::Status RepairGtk4Layout(Program& program, Tree& tree, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_GTK4_LAYOUT_H_
