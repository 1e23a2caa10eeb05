#ifndef PANECHECK_SRC_BACKENDS_ATSPI_LAZY_ROWS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_LAZY_ROWS_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// In a GTK 4 list view, a row that is out of view has no extents or stale extents. This estimates
// the row's extents from the rows in view, and assigns them to the elements in that row.
absl::Status PlaceLazyRows(Program& program, const Elements& elements, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_LAZY_ROWS_H_
