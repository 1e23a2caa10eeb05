#include "src/backends/atspi/lazy_rows.h"

#include <algorithm>
#include <set>

namespace panecheck::internal::atspi {
namespace {

// New versions of GTK list only the rows that are in view.
bool IsUnplaced(Element* element) {
  return element->recycled && !AsNode(element).Has(State::kShowing);
}

Node* RowOf(Element* element) {
  Node* row = &AsNode(element);
  while (row->parent->recycled) row = row->above();
  return row;
}

}  // namespace

absl::Status PlaceLazyRows(Program& program, const Elements& elements, const Deadline& deadline) {
  std::set<Element*> lists;
  for (Element* element : elements) {
    if (IsUnplaced(element)) lists.insert(RowOf(element)->parent);
  }
  // Find the rows that are in view. Only those rows respond to a hit test.
  std::set<const Element*> in_view;
  for (const Element* list : lists) {
    for (Element* row : list->children) {
      Node& node = AsNode(row);
      program.AskExtents(node, [&] {
        if (node.extents.empty()) return;
        program.AskHit(node, node.extents.center(), [&](const Object&) { in_view.insert(&node); });
      });
    }
  }
  PC_RETURN_IF_ERROR(program.Finish(deadline));
  const auto is_in_view = [&](const Element* row) { return in_view.count(row) != 0; };
  for (Element* element : elements) {
    if (!IsUnplaced(element)) continue;
    const Elements& rows = RowOf(element)->parent->children;
    const auto row = std::find(rows.begin(), rows.end(), RowOf(element));
    const auto first = std::find_if(rows.begin(), rows.end(), is_in_view);
    if (first == rows.end()) continue;
    const auto last = std::find_if(rows.rbegin(), rows.rend(), is_in_view).base() - 1;
    if (row >= first && row <= last) continue;
    const auto nearest = row < first ? first : last;
    Rect box = AsNode(*nearest).extents;
    const int pitch = last > first ? (AsNode(*last).extents.y - AsNode(*first).extents.y) /
                                         static_cast<int>(last - first)
                                   : box.height;
    box.y += static_cast<int>(row - nearest) * pitch;
    AsNode(element).extents = box;
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal::atspi
