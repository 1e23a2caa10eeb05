#include "src/driver/scrolling_by_input.h"

#include <algorithm>
#include <map>
#include <thread>

#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

using PageVisitor = std::function<absl::StatusOr<PageVerdict>()>;

// The rows that exist at one moment.
struct RowPlaces {
  std::map<std::string, int> tops;  // By key and name.
  Rect all;
};

absl::StatusOr<RowPlaces> ReadRowPlaces(Surface& surface, const Element& list,
                                        const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Tree tree, surface.ReadTree({}, deadline));
  Elements rows = DescendantsWhere(*tree.root, [&](const Element& it) {
    return it.parent->key() == list.key() &&
           (it.state.role == Role::kListItem || it.state.role == Role::kMenuItem);
  });
  PC_RETURN_IF_ERROR(surface.ReadDetails(rows, kBounds, deadline));
  const auto top_of = [](const Element* row) { return row->state.bounds.y; };
  std::sort(rows.begin(), rows.end(), [&](auto* a, auto* b) { return top_of(a) < top_of(b); });
  // A list keeps its current row however far away that is. Take only the rows that adjoin the view.
  const Rect& view = list.state.bounds;
  RowPlaces places;
  for (const Element* row : rows) {
    const Rect& box = row->state.bounds;
    if (row->gone || box.empty()) continue;
    if (!places.all.empty() && box.y > places.all.bottom() + 2 * box.height) {
      if (box.y > view.bottom()) break;
      if (places.all.bottom() < view.y) places = {};
    }
    places.tops[row->key() + row->state.name] = box.y;
    places.all = BoundingBox(places.all, box);
  }
  return places;
}

// Empty if no row is in both.
std::optional<int> ShiftOf(const RowPlaces& before, const RowPlaces& after) {
  for (const auto& [row, top] : before.tops) {
    if (const auto same = after.tops.find(row); same != after.tops.end()) return top - same->second;
  }
  return std::nullopt;
}

absl::StatusOr<Rect> VerticalBarOf(Surface& surface, Element& list, const Deadline& deadline) {
  for (const Element* holder : {&list, list.parent}) {
    for (Element* bar : holder->children) {
      if (bar->state.role != Role::kScrollBar) continue;
      PC_ASSIGN_OR_RETURN(const Rect box, PartInView(surface, *bar, deadline));
      if (box.height > box.width && Overlap(Grown(box, 4), list.state.bounds)) return box;
    }
  }
  return Rect();
}

// Drags the thumb from the top of the bar to the bottom. Returns false if one pixel of the bar is
// more than a page.
absl::StatusOr<bool> VisitByThumb(Surface& surface, const Element& list, const Rect& bar,
                                  const Deadline& deadline, const PageVisitor& visit,
                                  PageVerdict& verdict) {
  constexpr int kEnd = 5;  // The bar takes no clicks in its padding.
  Gesture gesture;
  gesture.allow_double_click = true;
  Point at = {bar.center().x, bar.y + kEnd};
  int from = 0;
  const auto drag_to = [&](int y) {
    const Point start = std::exchange(at, Point{at.x, y});
    PC_RETURN_IF_ERROR(surface.input().Drag({start, at}, gesture, deadline));
    return surface.view().AwaitFrame(deadline);
  };
  // The first press brings the thumb under the pointer.
  PC_RETURN_IF_ERROR(drag_to(bar.y));
  at.y = bar.y + kEnd;
  PC_ASSIGN_OR_RETURN(RowPlaces before, ReadRowPlaces(surface, list, deadline));
  bool is_new_page = true;
  for (int step = 1; !deadline.expired();) {
    if (is_new_page) {
      PC_ASSIGN_OR_RETURN(verdict, visit());
      if (verdict != PageVerdict::kGoOn || at.y >= bar.bottom() - kEnd) return true;
      from = at.y;
    }
    PC_RETURN_IF_ERROR(drag_to(std::min(from + step, bar.bottom() - 1)));
    PC_ASSIGN_OR_RETURN(RowPlaces after, ReadRowPlaces(surface, list, deadline));
    // No row has been skipped as long as each page has a row of the page before.
    const std::optional<int> shift = ShiftOf(before, after);
    is_new_page = shift.has_value();
    if (!shift && step == 1) return false;
    if (shift == 0 && step > 1) break;
    const int span = std::max(after.all.height * 2 / 3, list.state.bounds.height * 9 / 10);
    step = !shift ? step / 2 : *shift > 0 ? std::max(step * span / *shift, 1) : 2;
    if (shift) before = std::move(after);
  }
  return true;
}

// Qt Quick ignores all but one notch of a burst. Notches in quick succession make older versions
// fling the view.
absl::Status TurnOneNotch(Surface& surface, Point point, Point notch, const Deadline& deadline) {
  const Clock::time_point next = Clock::now() + Millis(100);
  PC_RETURN_IF_ERROR(surface.input().TurnWheel(point, notch, deadline));
  std::this_thread::sleep_until(next);
  return absl::OkStatus();
}

absl::Status AwaitRest(Surface& surface, Element& element, const Deadline& deadline) {
  constexpr int kStillFrames = 3;
  for (int still = 0; still < kStillFrames && !deadline.expired();) {
    const Rect before = element.state.bounds;
    PC_RETURN_IF_ERROR(surface.view().AwaitFrame(deadline));
    PC_RETURN_IF_ERROR(Refresh(surface, element, kBounds, deadline));
    still = element.state.bounds == before ? still + 1 : 0;
  }
  return absl::OkStatus();
}

// The ends of a bar's track are unknown, so each drag halves the range in which to look.
absl::Status JumpByBar(Surface& surface, Element& element, const Rect& view, const Rect& bar,
                       MouseButton button, int near, const Deadline& deadline) {
  const auto way = [&] { return element.state.bounds.center().y - view.center().y; };
  Gesture gesture = {button};
  gesture.allow_double_click = true;
  for (int top = bar.y, bottom = bar.bottom() - 1;
       top <= bottom && std::abs(way()) > near && !deadline.expired();) {
    const Point to = {bar.center().x, (top + bottom) / 2};
    // A press far from the thumb brings it under the pointer.
    const int from = way() > 0 ? bar.bottom() - 6 : bar.y + 6;
    PC_RETURN_IF_ERROR(surface.input().Drag({{to.x, from}, to}, gesture, deadline));
    PC_RETURN_IF_ERROR(Refresh(surface, element, kBounds, deadline));
    way() > 0 ? top = to.y + 1 : bottom = to.y - 1;
  }
  return absl::OkStatus();
}

absl::Status VisitByWheel(Surface& surface, const Element& list, Point point,
                          const Deadline& deadline, const PageVisitor& visit,
                          PageVerdict& verdict) {
  for (const int notches : {1, -1}) {
    RowPlaces before;
    for (int still = 0; still < 3 && verdict == PageVerdict::kGoOn && !deadline.expired();) {
      PC_RETURN_IF_ERROR(TurnOneNotch(surface, point, {0, notches}, deadline));
      PC_ASSIGN_OR_RETURN(RowPlaces after, ReadRowPlaces(surface, list, deadline));
      const std::optional<int> shift = ShiftOf(before, after);
      still = shift && *shift * notches <= 0 ? still + 1 : 0;
      const auto is_new = [&](auto& row) { return before.tops.count(row.first) == 0; };
      if (std::any_of(after.tops.begin(), after.tops.end(), is_new)) {
        PC_ASSIGN_OR_RETURN(verdict, visit());
      }
      before = std::move(after);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status JumpTowards(Surface& surface, Element& element, Element& view,
                         const Deadline& deadline) {
  constexpr int kReachOfWheel = 50'000;
  constexpr int kArrow = 20;
  if (std::abs(element.state.bounds.y - view.state.bounds.y) < kReachOfWheel)
    return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(const Rect box, PartInView(surface, view, deadline));
  PC_RETURN_IF_ERROR(surface.input().Activate(deadline));
  const Rect bar = {box.right() - 8, box.y + kArrow, 4, box.height - 2 * kArrow};
  return JumpByBar(surface, element, box, bar, MouseButton::kMiddle, kReachOfWheel, deadline);
}

absl::Status AlignByInput(Surface& surface, Element& element, Element& view,
                          const std::function<Point()>& shortfall, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Rect box, PartInView(surface, view, deadline));
  if (box.empty()) return absl::OkStatus();
  PC_RETURN_IF_ERROR(surface.input().Activate(deadline));
  // A list would destroy the row if a jump went too far.
  if (view.item_search == ItemSearch::kChildren && std::abs(shortfall().y) > 300) {
    PC_ASSIGN_OR_RETURN(const Rect bar, VerticalBarOf(surface, view, deadline));
    PC_RETURN_IF_ERROR(
        JumpByBar(surface, element, box, bar, MouseButton::kLeft, box.height / 2, deadline));
  }
  const auto sign = [](int number) { return std::clamp(number, -1, 1); };
  for (int stuck = 0; shortfall() != Point{} && stuck < 3 && !deadline.expired();) {
    const Point way = shortfall();
    PC_RETURN_IF_ERROR(TurnOneNotch(surface, box.center(),
                                    way.y != 0 ? Point{0, sign(way.y)} : Point{sign(way.x), 0},
                                    deadline));
    PC_RETURN_IF_ERROR(Refresh(surface, element, kBounds, deadline));
    stuck = shortfall() == way ? stuck + 1 : 0;
    if (std::abs(way.x) + std::abs(way.y) < 200 + box.height / 2 || shortfall() == Point{})
      PC_RETURN_IF_ERROR(AwaitRest(surface, element, deadline));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> VisitPagesByInput(Surface& surface, Element& list, const Deadline& deadline,
                                       const PageVisitor& visit) {
  PC_ASSIGN_OR_RETURN(const Rect view, PartInView(surface, list, deadline));
  PC_ASSIGN_OR_RETURN(const RowPlaces rows, ReadRowPlaces(surface, list, deadline));
  if (view.empty() || rows.all.empty() ||
      (rows.all.y >= view.y && rows.all.bottom() <= view.bottom()))
    return true;
  PC_RETURN_IF_ERROR(surface.input().Activate(deadline));
  PC_ASSIGN_OR_RETURN(const Rect bar, VerticalBarOf(surface, list, deadline));
  PageVerdict verdict = PageVerdict::kGoOn;
  bool done = false;
  if (!bar.empty()) {
    PC_ASSIGN_OR_RETURN(done, VisitByThumb(surface, list, bar, deadline, visit, verdict));
  }
  if (!done)
    PC_RETURN_IF_ERROR(VisitByWheel(surface, list, view.center(), deadline, visit, verdict));
  return verdict != PageVerdict::kGoOn || !deadline.expired();
}

}  // namespace panecheck::internal
