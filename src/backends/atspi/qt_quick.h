// Corrects the tree of a Qt Quick window, whose popups and dialogs are drawn inside it.
#ifndef PANECHECK_SRC_BACKENDS_ATSPI_QT_QUICK_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_QT_QUICK_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

absl::Status RepairQtQuick(Program& program, Tree& tree, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_QT_QUICK_H_
