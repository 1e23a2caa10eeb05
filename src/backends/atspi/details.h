#ifndef PANECHECK_SRC_BACKENDS_ATSPI_DETAILS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_DETAILS_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// ElementSource::Fill, except that for kBounds it reads only the toolkit's own extents.
absl::Status ReadDetails(Program& program, const Elements& elements, unsigned details,
                         const Deadline& deadline);

// The object that has a node's number: in GTK 4 a scroll bar leaves that to its child.
const Object& ValueHolder(const Node& node);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_DETAILS_H_
