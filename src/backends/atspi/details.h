#ifndef PANECHECK_SRC_BACKENDS_ATSPI_DETAILS_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_DETAILS_H_

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// Like ElementSource::Fill, but for kBounds it reads only the extents that the toolkit reports.
absl::Status ReadDetails(Program& program, const Elements& elements, unsigned details,
                         const Deadline& deadline);

// Returns the object that holds a node's numeric value. For a GTK 4 scroll bar, that is its child.
const Object& ValueHolder(const Node& node);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_DETAILS_H_
