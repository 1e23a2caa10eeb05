#ifndef PANECHECK_SRC_BACKENDS_ATSPI_LAZY_ROWS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_LAZY_ROWS_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// In a list view of GTK 4, a row that is out of view has no extents, or still those that it once
// had. This gives what is in such a row the extents that the row would have, going by those in
// view.
absl::Status PlaceLazyRows(Program& program, const Elements& elements, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_LAZY_ROWS_H_
