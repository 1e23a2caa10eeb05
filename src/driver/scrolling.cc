#include "src/driver/scrolling.h"

#include <algorithm>
#include <cmath>

#include "src/base/rects.h"
#include "src/driver/roles.h"
#include "src/driver/scrolling_by_input.h"
#include "src/driver/tree_text.h"

namespace panecheck::internal {
namespace {

// The ancestors that clip an element, from the inside out.
Elements ClippersOf(const Element& element) {
  Elements clippers;
  int escaped = 0;
  for (const Element* at = &element; !at->starts_popup && at->parent != nullptr; at = at->parent) {
    escaped = std::max(escaped, at->clippers_escaped);
    if (at->parent->clips && escaped-- <= 0) clippers.push_back(at->parent);
  }
  return clippers;
}

// The headers of a table stay where they are, and its cells slide under them.
Elements HeadersOver(const Element& element, const Element& clipper) {
  Elements headers;
  if (element.state.role == Role::kHeaderItem || clipper.columns == 0) return headers;
  for (Element* child : clipper.children) {
    if (child->state.role == Role::kHeaderItem) headers.push_back(child);
    if (headers.size() == 2 || InfoOf(child->state.role).kind == RoleKind::kItem) break;
  }
  // A single header before several columns is that of the first row.
  headers.resize(headers.size() == 1 && clipper.columns > 1 ? 0
                                                            : std::min<size_t>(headers.size(), 1));
  return headers;
}

Rect OpeningOf(const Element& clipper, const Element& element) {
  Rect opening = clipper.state.bounds;
  for (const Element* header : HeadersOver(element, clipper)) {
    const Rect& bar = header->state.bounds;
    const int hidden = bar.bottom() - opening.y;
    if (bar.empty() || hidden <= 0 || hidden > bar.height + 4) continue;
    opening = {opening.x, opening.y + hidden, opening.width, opening.height - hidden};
  }
  return opening;
}

// Returns the scroll distance that centers a span in the viewport, or 0 if enough is visible.
int Shortfall(int start, int size, int opening_start, int opening_size, Portion portion) {
  const int shown =
      std::min(start + size, opening_start + opening_size) - std::max(start, opening_start);
  const int possible = std::min(size, opening_size);
  constexpr int kFrame = 4;  // The opening may include the view's frame.
  if (size > opening_size && shown >= opening_size - kFrame) return 0;
  if (shown >= (portion == Portion::kAll ? possible : (possible + 1) / 2)) return 0;
  return start - opening_start - (opening_size - possible) / 2;
}

// Scrolls a view along one axis. Prefers the scroll bar, if the tree has one, because the mouse
// wheel also changes any slider or spinner that passes under the pointer.
class Axis {
 public:
  Axis(Surface& surface, Element& view, const Element& content, bool vertical,
       const Deadline& deadline)
      : surface_(surface), view_(view), vertical_(vertical), deadline_(deadline) {
    for (const Element* holder = &view; holder != nullptr && bar_ == nullptr;
         holder = holder->parent) {
      LookForBar(*holder, content, 2);
      if (holder != &view) break;
    }
  }

  Element* bar() const { return bar_; }

  absl::Status SetBar(double value) {
    PC_RETURN_IF_ERROR(surface_.elements()
                           .SendRequest(*bar_, {Request::kSetValue, "", value}, deadline_)
                           .status());
    return surface_.view().AwaitFrame(deadline_);
  }

  // The pixels per scroll unit are unknown, so each move estimates them from the previous move.
  absl::Status Move(int pixels, int scale) {
    constexpr double kPixelsPerNotch = 60;
    constexpr double kMostNotches = 2000;
    if (pace_ == 0) pace_ = (bar_ != nullptr ? 1 : kPixelsPerNotch) * scale;
    if (units_ != 0 && pixels != asked_) pace_ = std::abs((asked_ - pixels) / units_);
    asked_ = pixels;
    units_ = std::copysign(std::max(1.0, std::round(std::abs(pixels / pace_))), pixels);
    if (bar_ != nullptr) {
      PC_RETURN_IF_ERROR(Refresh(surface_, *bar_, kContent, deadline_));
      const ElementState& state = bar_->state;
      const double before = state.value.value_or(0);
      const double after = std::max(state.minimum, std::min(before + units_, state.maximum));
      units_ = after - before;
      return SetBar(after);
    }
    units_ = std::clamp(units_, -kMostNotches, kMostNotches);
    const auto notches = static_cast<int>(units_);
    PC_RETURN_IF_ERROR(surface_.input().Activate(deadline_));
    PC_ASSIGN_OR_RETURN(const Rect part, PartInView(surface_, view_, deadline_));
    if (part.empty()) return absl::OkStatus();
    PC_RETURN_IF_ERROR(surface_.input().TurnWheel(
        part.center(), vertical_ ? Point{0, notches} : Point{notches, 0}, deadline_));
    return surface_.view().AwaitFrame(deadline_);
  }

 private:
  void LookForBar(const Element& holder, const Element& content, int depth) {
    for (Element* child : holder.children) {
      if (IsWithin(content, *child)) continue;
      if (IsLayout(*child) && depth > 1) LookForBar(*child, content, depth - 1);
      if (child->state.role != Role::kScrollBar) continue;
      if (!Refresh(surface_, *child, kBounds | kContent, deadline_).ok()) continue;
      const Rect& box = child->state.bounds;
      if (child->state.value && !box.empty() && (box.height > box.width) == vertical_) bar_ = child;
    }
  }

  Surface& surface_;
  Element& view_;
  bool vertical_;
  const Deadline& deadline_;
  Element* bar_ = nullptr;
  double pace_ = 0;  // Pixels for each unit.
  double units_ = 0;
  int asked_ = 0;
};

// For toolkits that report no bounds for an element that is scrolled out of view. Tries page after
// page, outwards from a position estimated from the element's place among its siblings.
absl::Status ScanPages(Surface& surface, Element& element, Element& view, int scale,
                       const Deadline& deadline) {
  Axis down(surface, view, element, true, deadline);
  Axis across(surface, view, element, false, deadline);
  const auto stops = [&](const Axis& axis, int extent, double place) {
    if (axis.bar() == nullptr) return std::vector<double>{0};
    const ElementState& bar = axis.bar()->state;
    const double page = std::max(extent * 0.8 / scale, (bar.maximum - bar.minimum) / 1e5);
    const double guess = bar.minimum + place * (bar.maximum - bar.minimum);
    std::vector<double> values = {guess};
    for (int i = 0; guess + i * page < bar.maximum || guess - i * page > bar.minimum; ++i) {
      if (guess + i * page < bar.maximum)
        values.push_back(std::min(guess + (i + 1) * page, bar.maximum));
      if (guess - i * page > bar.minimum)
        values.push_back(std::max(guess - (i + 1) * page, bar.minimum));
    }
    return values;
  };
  const Element* outermost = &element;
  while (outermost->parent->state.bounds.empty() && outermost->parent != &view)
    outermost = outermost->parent;
  const double place = outermost->place;
  for (const double y : stops(down, view.state.bounds.height, place)) {
    if (down.bar() != nullptr) PC_RETURN_IF_ERROR(down.SetBar(y));
    for (const double x :
         stops(across, view.state.bounds.width, down.bar() != nullptr ? 0 : place)) {
      if (across.bar() != nullptr) PC_RETURN_IF_ERROR(across.SetBar(x));
      PC_RETURN_IF_ERROR(Refresh(surface, element, kBounds, deadline));
      if (!element.state.bounds.empty() || deadline.expired()) return absl::OkStatus();
    }
  }
  return absl::OkStatus();
}

absl::Status OutOfReach(const Element& element, const Deadline& deadline) {
  return Error(ErrorCode::kElementNotReady,
               Cat("The ", NameOf(element.state), " could not be brought into view (",
                   deadline.Waited(), ")."),
               "If the window is too small or partly off the screen, maximize it.");
}

// Scrolls one view, with the wheel or its bars.
absl::Status Align(Surface& surface, Element& element, Element& view, Portion portion, int scale,
                   const Deadline& deadline) {
  constexpr int kMostMoves = 40;
  const auto shortfall = [&] {
    const Rect& box = element.state.bounds;
    const Rect opening = OpeningOf(view, element);
    return box.empty() ? Point{}
                       : Point{Shortfall(box.x, box.width, opening.x, opening.width, portion),
                               Shortfall(box.y, box.height, opening.y, opening.height, portion)};
  };
  if (view.needs_input) return AlignByInput(surface, element, view, shortfall, deadline);
  for (const bool vertical : {true, false}) {
    std::optional<Axis> axis;
    for (int move = 0, before = 0; move < kMostMoves && !deadline.expired(); ++move) {
      const int way = vertical ? shortfall().y : shortfall().x;
      if (way == 0 || way == std::exchange(before, way)) break;
      if (!axis) axis.emplace(surface, view, element, vertical, deadline);
      if (axis->bar() == nullptr && !view.scrolls_by_wheel &&
          InfoOf(view.state.role).kind != RoleKind::kCollection)
        break;
      PC_RETURN_IF_ERROR(axis->Move(way, scale));
      if (element.recycled) return OutOfReach(element, deadline);  // Search for it again.
      PC_RETURN_IF_ERROR(PartInView(surface, element, deadline).status());
    }
  }
  return absl::OkStatus();
}

bool ShowsEnough(const Element& element, const Rect& opening, Portion portion) {
  const Rect& box = element.state.bounds;
  return !box.empty() && !element.out_of_view &&
         Shortfall(box.y, box.height, opening.y, opening.height, portion) == 0 &&
         Shortfall(box.x, box.width, opening.x, opening.width, portion) == 0;
}

absl::Status Reveal(Surface& surface, Element& element, Portion portion, int scale,
                    const Deadline& deadline) {
  const Elements views = ClippersOf(element);
  for (Element* view : views) {
    if (ShowsEnough(element, OpeningOf(*view, element), portion)) continue;
    PC_ASSIGN_OR_RETURN(const bool able,
                        surface.elements().SendRequest(element, {Request::kScrollTo}, deadline));
    if (able) return surface.view().AwaitFrame(deadline);
    // A nested view must itself be scrolled into view first.
    if (ClippedBounds(*view).empty())
      PC_RETURN_IF_ERROR(Reveal(surface, *view, Portion::kHalf, scale, deadline));
    PC_RETURN_IF_ERROR(PartInView(surface, element, deadline).status());
    if (element.state.bounds.empty())
      PC_RETURN_IF_ERROR(ScanPages(surface, element, *view, scale, deadline));
    if (view->unlisted_scroll_bar)
      PC_RETURN_IF_ERROR(JumpTowards(surface, element, *view, deadline));
    PC_RETURN_IF_ERROR(Align(surface, element, *view, portion, scale, deadline));
  }
  return absl::OkStatus();
}

// Returns 90% of the visible length, or 40% of the length of all realized rows if that is more.
absl::StatusOr<int> PageLength(Surface& surface, Element& list, const Element& view, bool vertical,
                               const Deadline& deadline) {
  const auto length = [&](const Rect& box) { return vertical ? box.height : box.width; };
  const Elements items = DescendantsWhere(list, [](const Element& element) {
    return InfoOf(element.state.role).kind == RoleKind::kItem &&
           element.state.role != Role::kHeaderItem;
  });
  if (items.empty()) return length(view.state.bounds) * 3 / 4;
  PC_RETURN_IF_ERROR(surface.ReadDetails({items.front(), items.back()}, kBounds, deadline));
  const int all = length(BoundingBox(items.front()->state.bounds, items.back()->state.bounds));
  return std::max(std::min(all, length(view.state.bounds)) * 9 / 10, all * 2 / 5);
}

// Scrolls by a page. For a list that has more rows although its last realized row is in view.
absl::Status TurnPage(Surface& surface, Element& list, bool down, int scale,
                      const Deadline& deadline) {
  const Elements views = list.clips ? Elements{&list} : ClippersOf(list);
  if (views.empty()) return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(const Rect part, PartInView(surface, *views[0], deadline));
  const Element& content = list.clips && !list.children.empty() ? *list.children[0] : list;
  const int pixels = part.height * 3 / 4;
  return Axis(surface, *views[0], content, true, deadline).Move(down ? pixels : -pixels, scale);
}

// `scroll` returns the position that it has reached.
absl::StatusOr<bool> VisitPositions(double start, double page,
                                    const std::function<absl::StatusOr<double>(double)>& scroll,
                                    const Deadline& deadline,
                                    const std::function<absl::StatusOr<PageVerdict>()>& visit) {
  PageVerdict verdict = PageVerdict::kGoOn;
  bool in_time = true;
  for (const double step : {page, -page}) {
    for (double at = start; verdict == PageVerdict::kGoOn && (in_time = !deadline.expired());) {
      const double before = at;
      PC_ASSIGN_OR_RETURN(at, scroll(before + step));
      if (step > 0 ? at <= before : at >= before) break;
      PC_ASSIGN_OR_RETURN(verdict, visit());
    }
  }
  if (verdict != PageVerdict::kStay) PC_RETURN_IF_ERROR(scroll(start).status());
  return in_time;
}

}  // namespace

Rect ClippedBounds(const Element& element) {
  Rect part = element.out_of_view ? Rect{} : element.state.bounds;
  for (const Element* clipper : ClippersOf(element))
    part = Intersection(part, OpeningOf(*clipper, element));
  return part;
}

absl::StatusOr<Rect> PartInView(Surface& surface, Element& element, const Deadline& deadline) {
  Elements others;
  for (Element* clipper : ClippersOf(element)) {
    others.push_back(clipper);
    for (Element* header : HeadersOver(element, *clipper)) others.push_back(header);
  }
  PC_RETURN_IF_ERROR(surface.ReadDetails(others, kBounds, deadline));
  PC_RETURN_IF_ERROR(Refresh(surface, element, kBounds | kFlags, deadline));
  PC_ASSIGN_OR_RETURN(const Rect view, surface.view().VisibleArea(InPopup(element)));
  return Intersection(ClippedBounds(element), view);
}

absl::StatusOr<Rect> ScrollIntoView(Surface& surface, Found& found, Portion portion,
                                    const Deadline& deadline) {
  Element& element = found.one();
  PC_RETURN_IF_ERROR(PartInView(surface, element, deadline).status());
  PC_RETURN_IF_ERROR(
      Reveal(surface, element, portion, found.tree.scale, deadline.AtLeast(kMinimumTimeout)));
  PC_ASSIGN_OR_RETURN(const Rect part, PartInView(surface, element, deadline));
  if (part.empty()) return OutOfReach(element, deadline);
  return part;
}

absl::StatusOr<bool> VisitPages(Surface& surface, Element& list, int scale,
                                const Deadline& deadline,
                                const std::function<absl::StatusOr<PageVerdict>()>& visit) {
  PC_RETURN_IF_ERROR(Refresh(surface, list, kFlags, deadline));
  if (list.scroll_offset) {
    const auto scroll = [&](double offset) -> absl::StatusOr<double> {
      PC_RETURN_IF_ERROR(surface.elements()
                             .SendRequest(list, {Request::kSetOffset, "", offset}, deadline)
                             .status());
      PC_RETURN_IF_ERROR(Refresh(surface, list, kFlags, deadline));
      return list.scroll_offset.value_or(0);
    };
    return VisitPositions(*list.scroll_offset, 0.9, scroll, deadline, visit);
  }
  if (list.needs_input) return VisitPagesByInput(surface, list, deadline, visit);
  const Elements views = ClippersOf(list);
  if (views.empty()) return true;
  Element& view = *views[0];
  PC_RETURN_IF_ERROR(Refresh(surface, view, kBounds, deadline));
  Axis down(surface, view, list, true, deadline);
  Axis across(surface, view, list, false, deadline);
  const bool vertical = down.bar() != nullptr;
  Axis& axis = vertical ? down : across;
  if (axis.bar() == nullptr) return true;
  PC_ASSIGN_OR_RETURN(const int pixels, PageLength(surface, list, view, vertical, deadline));
  const ElementState& bar = axis.bar()->state;
  const auto scroll = [&](double value) -> absl::StatusOr<double> {
    PC_RETURN_IF_ERROR(axis.SetBar(std::max(bar.minimum, std::min(value, bar.maximum))));
    PC_RETURN_IF_ERROR(Refresh(surface, *axis.bar(), kContent, deadline));
    return bar.value.value_or(0);
  };
  return VisitPositions(bar.value.value_or(0), std::max(pixels / scale, 1), scroll, deadline,
                        visit);
}

absl::Status ScrollUntilFound(const BoundSelector& list, const BoundSelector& item,
                              const Deadline& deadline) {
  Surface& surface = *list.surface;
  for (const bool down : {true, false}) {
    int unchanged_rounds = 0;
    for (std::string before; unchanged_rounds < 2 && !deadline.expired();) {
      PC_ASSIGN_OR_RETURN(const Found there, Search(item, Scope::kSkipLargeLists, deadline));
      if (!there.elements.empty()) return absl::OkStatus();
      std::string outermost;
      PC_RETURN_IF_ERROR(
          AwaitOne(list, Scope::kWithContents, deadline, [&](Found& found) {
            const Elements rows = DescendantsWhere(found.one(), [](const Element& element) {
              return InfoOf(element.state.role).kind == RoleKind::kItem;
            });
            // Search() has already scrolled through a kByScrolling list.
            if (rows.empty() || found.one().item_search == ItemSearch::kByScrolling)
              return absl::OkStatus();
            Element& holder = found.one();
            found.elements = {down ? rows.back() : rows.front()};
            outermost = ContentOf(found.one().parent->is_row ? *found.one().parent : found.one()) +
                        found.one().state.name;
            if (outermost == before && holder.item_search == ItemSearch::kByRequest)
              return TurnPage(surface, holder, down, found.tree.scale, deadline);
            // The row may be recycled as it comes into view, which is no error.
            const absl::Status scrolled =
                ScrollIntoView(surface, found, Portion::kAll, deadline).status();
            return IsTransient(scrolled) ? absl::OkStatus() : scrolled;
          }).status());
      unchanged_rounds = outermost == std::exchange(before, outermost) ? unchanged_rounds + 1 : 0;
    }
  }
  return AwaitOne(item, Scope::kSkipLargeLists, deadline).status();
}

}  // namespace panecheck::internal
