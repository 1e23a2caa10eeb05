// Reads single cells of a table, at a cost that does not depend on its size.
#ifndef PANECHECK_SRC_BACKENDS_ATSPI_TABLES_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_TABLES_H_

#include <set>

#include "src/backends/atspi/program.h"

namespace panecheck::internal::atspi {

// The columns of a table that are hidden, judging by the cells that have been read.
std::set<int> HiddenColumns(const Element& table);

// A position is a shown column and a row. `place` is as in Element. Positions outside the table are
// skipped.
using OnCell = std::function<void(const Object& cell, Point position, double place)>;
void AskCells(Program& program, const Node& table, std::vector<Point> positions, OnCell on_cell);

// Queues a call of `then` with the positions of the cells that can be seen.
void AskCellsInView(Program& program, Node& table, std::function<void(std::vector<Point>)> then);

// A spreadsheet has no extents for a cell that is out of view. Estimates them from the first cell
// in view, so that the driver knows how far to scroll.
absl::Status PlaceFarCells(Program& program, const Elements& elements, const Deadline& deadline);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_TABLES_H_
