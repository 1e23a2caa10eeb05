#include "src/driver/number_entry.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

#include "src/driver/actions.h"
#include "src/driver/keys.h"
#include "src/driver/tree_text.h"

namespace panecheck::internal {
namespace {

absl::Status RefusesNumber(const Element& element, std::string_view why) {
  return Error(ErrorCode::kUnsupported, Cat("The ", NameOf(element.state), " ", why, "."));
}

absl::Status RequestNumber(Surface& surface, Element& element, double value,
                           const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const bool able, surface.elements().SendRequest(
                                           element, {Request::kSetValue, "", value}, deadline));
  return able ? absl::OkStatus() : RefusesNumber(element, "takes no number");
}

// For a control that tells the program only of a user's changes. One arrow key shows the size of a
// step. The control is then set to one step from the value, and another key takes it there.
absl::Status StepToNumber(const BoundSelector& what, Element& element, double value,
                          const Deadline& deadline) {
  Surface& surface = *what.surface;
  const ElementState& state = element.state;
  const auto distance_to = [&](double other) { return std::abs(state.value.value_or(0) - other); };
  const double rounding = 1e-9 * std::max(1.0, std::abs(value));
  if (distance_to(value) <= rounding) return absl::OkStatus();
  PC_RETURN_IF_ERROR(FocusElement(what, deadline).status());
  PC_RETURN_IF_ERROR(Refresh(surface, element, kBounds, deadline));
  const bool across = state.role == Role::kSlider && state.bounds.width > state.bounds.height;
  const auto press = [&](bool up) {
    PC_RETURN_IF_ERROR(
        surface.input().Press(across ? (up ? "Right" : "Left") : (up ? "Up" : "Down"), deadline));
    return Refresh(surface, element, kContent, deadline);
  };
  const double start = state.value.value_or(0);
  bool up = value > start;
  PC_RETURN_IF_ERROR(press(up));
  const double step = distance_to(start);
  if (step == 0) return RefusesNumber(element, "does not react to the arrow keys");
  if (distance_to(value) <= rounding) return absl::OkStatus();
  // The first key may have gone past the value.
  up = value > state.value;
  if (state.minimum < state.maximum &&
      (up ? value - step < state.minimum : value + step > state.maximum))
    up = !up;
  PC_RETURN_IF_ERROR(RequestNumber(surface, element, up ? value - step : value + step, deadline));
  return press(up);
}

// In Dear ImGui, a click with Ctrl turns a slider into a text field.
absl::Status TypeNumber(const BoundSelector& what, const Element& element, double value,
                        const Deadline& deadline) {
  Gesture gesture;
  if (element.number_entry == NumberEntry::kControlClick) gesture.modifiers = "Ctrl";
  PC_RETURN_IF_ERROR(ClickElement(what, {}, gesture, deadline));
  SurfaceInput& input = what.surface->input();
  for (const char* chord : ChordsToClear()) PC_RETURN_IF_ERROR(input.Press(chord, deadline));
  return input.Type(Cat(std::setprecision(15), value, "\n"), deadline);
}

// The ends of the track are unknown. So the first drag goes to a guess, and each further drag
// halves the range in which to look. A vertical slider has its minimum at the bottom.
absl::Status DragToNumber(const BoundSelector& what, double value, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const HoveredElement hovered, HoverWhenReady(what, {}, deadline));
  Element& element = hovered.found.one();
  PC_RETURN_IF_ERROR(Refresh(*what.surface, element, kContent, deadline));
  const ElementState& state = element.state;
  if (state.minimum >= state.maximum) return RefusesNumber(element, "has no range");
  const Rect box = state.bounds;
  const bool across = box.width >= box.height;
  const int last = (across ? box.width : box.height) - 1;
  const auto place_of = [&](double number) {
    const double share = (number - state.minimum) / (state.maximum - state.minimum);
    return static_cast<int>(std::lround(std::clamp(share, 0.0, 1.0) * last));
  };
  const auto point_at = [&](int place) {
    return across ? Point{box.x + place, box.center().y}
                  : Point{box.center().x, box.y + last - place};
  };
  const auto drag_to = [&](int place) {
    Gesture gesture;
    gesture.allow_double_click = true;
    const Point thumb = point_at(place_of(state.value.value_or(0)));
    PC_RETURN_IF_ERROR(what.surface->input().Drag({thumb, point_at(place)}, gesture, deadline));
    return Refresh(*what.surface, element, kContent, deadline);
  };
  const auto miss = [&] { return state.value.value_or(0) - value; };
  std::pair<double, int> best = {HUGE_VAL, 0};
  for (int low = 0, high = last, place = place_of(value); low <= high && miss() != 0;
       place = (low + high) / 2) {
    PC_RETURN_IF_ERROR(drag_to(place));
    best = std::min(best, {std::abs(miss()), place});
    miss() < 0 ? low = place + 1 : high = place - 1;
  }
  return std::abs(miss()) > best.first ? drag_to(best.second) : absl::OkStatus();
}

}  // namespace

absl::Status EnterNumber(const BoundSelector& what, Element& element, double value,
                         const Deadline& deadline) {
  switch (element.number_entry) {
    case NumberEntry::kRequest:
      break;
    case NumberEntry::kArrowKeys:
      return StepToNumber(what, element, value, deadline);
    case NumberEntry::kTyping:
    case NumberEntry::kControlClick:
      return element.state.value == value ? absl::OkStatus()
                                          : TypeNumber(what, element, value, deadline);
    case NumberEntry::kDragging:
      return DragToNumber(what, value, deadline);
  }
  return RequestNumber(*what.surface, element, value, deadline);
}

}  // namespace panecheck::internal
