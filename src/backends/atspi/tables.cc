#include "src/backends/atspi/tables.h"

#include <algorithm>

#include "src/base/rects.h"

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

std::set<int> HiddenColumns(const Element& table) {
  std::set<int> hidden;
  if (table.columns == 0 || table.endless) return hidden;
  std::set<int> shown;
  int count = 0;
  for (const Element* cell : table.children) {
    if (cell->gone) return {};  // Its role is unknown, so the count would be wrong.
    if (cell->state.role != Role::kDataItem && cell->state.role != Role::kTreeItem) continue;
    (cell->state.visible ? shown : hidden).insert(count++ % table.columns);
  }
  for (const int column : shown) hidden.erase(column);
  return shown.empty() ? shown : hidden;
}

void AskCells(Program& program, const Node& table, std::vector<Point> positions, OnCell on_cell) {
  if (positions.empty()) return;
  program.Get(table.object, kTable, "NRows",
              [&program, &table, positions = std::move(positions),
               on_cell = std::move(on_cell)](Reply& reply) {
                const int rows = reply.Int();
                const std::set<int> hidden = HiddenColumns(table);
                for (const Point at : positions) {
                  int column = at.x;
                  for (const int skipped : hidden) column += skipped <= column ? 1 : 0;
                  if (at.y >= rows || column >= table.columns) continue;
                  program.Call(table.object, kTable, "GetAccessibleAt", With("ii", at.y, column),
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

absl::Status PlaceFarCells(Program& program, const Elements& elements, const Deadline& deadline) {
  for (Element* element : elements) {
    Node& cell = AsNode(element);
    if (!cell.cell || !cell.parent->endless || !cell.extents.empty()) continue;
    Node& table = *cell.above();
    Node first;
    Point way;
    program.AskExtents(table, [&] {
      program.AskHit(table, table.extents.position() + Point{2, 2}, [&](const Object& object) {
        first.object = object;
        program.AskExtents(first);
        AskPositionOf(program, object, table.columns, [&](Point at) { way = *cell.cell - at; });
      });
    });
    PC_RETURN_IF_ERROR(program.Finish(deadline));
    const Rect& box = first.extents;
    const Rect guess = Moved(box, {way.x * box.width, way.y * box.height});
    // A cell that would be in view, and still has no extents, is hidden.
    if (!Encloses(table.extents, guess)) cell.extents = guess;
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
