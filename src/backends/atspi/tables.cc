#include "src/backends/atspi/tables.h"

#include <algorithm>

namespace panecheck::internal::atspi {
namespace {

constexpr const char* kTable = "org.a11y.atspi.Table";
constexpr const char* kTableCell = "org.a11y.atspi.TableCell";

// An index overflows far down in a spreadsheet, but older programs have nothing else.
void AskPositionOf(Program& program, const Object& cell, int columns,
                   std::function<void(Point)> then) {
  program.Call(cell, kAccessible, "GetInterfaces", nullptr,
               [&program, cell, columns, then = std::move(then)](Reply& interfaces) {
                 bool has_position = false;
                 interfaces.ForEach([&] { has_position |= interfaces.String() == kTableCell; });
                 if (has_position) {
                   return program.Get(cell, kTableCell, "Position", [then](Reply& reply) {
                     if (!reply.ok() || !reply.Enter()) return;
                     const int row = reply.Int();
                     then({reply.Int(), row});
                   });
                 }
                 program.Call(cell, kAccessible, "GetIndexInParent", nullptr,
                              [columns, then](Reply& reply) {
                                if (const int index = reply.Int(); index >= 0)
                                  then({index % columns, index / columns});
                              });
               });
}

void AskPositionAt(Program& program, const Node& table, Point point,
                   std::function<void(Point)> then) {
  program.AskHit(table, point, [&program, &table, then = std::move(then)](const Object& cell) {
    AskPositionOf(program, cell, table.columns, then);
  });
}

}  // namespace

void AskCells(Program& program, const Node& table, std::vector<Point> positions, OnCell on_cell) {
  if (positions.empty()) return;
  program.Get(table.object, kTable, "NRows",
              [&program, &table, positions = std::move(positions),
               on_cell = std::move(on_cell)](Reply& reply) {
                const int rows = reply.Int();
                for (const Point at : positions) {
                  if (at.y >= rows || at.x >= table.columns) continue;
                  program.Call(table.object, kTable, "GetAccessibleAt", With("ii", at.y, at.x),
                               [on_cell, at, rows](Reply& cell) {
                                 on_cell(cell.Reference(), at, at.y / std::max(rows - 1.0, 1.0));
                               });
                }
              });
}

void AskCellsInView(Program& program, Node& table, std::function<void(std::vector<Point>)> then) {
  constexpr size_t kMostInView = 5000;
  if (table.columns == 0) return;
  program.AskExtents(table, [&program, &table, then = std::move(then)] {
    const Rect& box = table.extents;
    AskPositionAt(program, table, box.position() + Point{2, 2},
                  [&program, &table, box, then](Point first) {
                    AskPositionAt(program, table, {box.right() - 3, box.bottom() - 3},
                                  [first, then](Point last) {
                                    std::vector<Point> positions;
                                    for (int y = std::max(first.y, 0); y <= last.y; ++y) {
                                      for (int x = std::max(first.x, 0); x <= last.x; ++x) {
                                        if (positions.size() == kMostInView) return then(positions);
                                        positions.push_back({x, y});
                                      }
                                    }
                                    then(positions);
                                  });
                  });
  });
}

}  // namespace panecheck::internal::atspi
