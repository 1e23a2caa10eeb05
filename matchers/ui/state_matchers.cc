#include "panecheck/state_matchers.h"

#include <cmath>
#include <functional>

#include "matchers/core/explained.h"
#include "matchers/ui/value_questions.h"
#include "src/base/text.h"

namespace panecheck {
namespace {

using internal::Cat;
using internal::SharedMatcher;
using testing::Matcher;

// A printed state shows every field, so there is nothing left to explain.
template <typename State>
Matcher<const State&> Described(std::function<bool(const State&)> holds, std::string is,
                                std::string is_not) {
  return internal::Explained<State>(
      std::move(is), std::move(is_not),
      [holds = std::move(holds)](const State& state, std::string&) { return holds(state); });
}

template <typename State>
Matcher<const State&> Is(const char* adjective, std::function<bool(const State&)> holds) {
  return Described<State>(std::move(holds), Cat("is ", adjective), Cat("is not ", adjective));
}

template <typename State, typename T, typename Get>
Matcher<const State&> Has(const char* noun, Get get, const Matcher<T>& matcher) {
  return Described<State>(
      [=](const State& state) { return matcher.Matches(std::invoke(get, state)); },
      Cat("has ", noun, " that ", testing::DescribeMatcher<T>(matcher)),
      Cat("has ", noun, " that ", testing::DescribeMatcher<T>(matcher, true)));
}

// Builds a matcher for both windows and elements. `make` uses only the type of its argument.
template <typename Make>
SharedMatcher ForBoth(const Make& make) {
  return {make(WindowState()), make(ElementState())};
}

SharedMatcher HasInBounds(const char* first_noun, int Rect::*first,
                          const Matcher<int>& first_matcher, const char* second_noun,
                          int Rect::*second, const Matcher<int>& second_matcher) {
  return ForBoth([&](auto like) -> Matcher<const decltype(like)&> {
    using State = decltype(like);
    return testing::AllOf(
        Has<State>(
            first_noun, [first](const State& s) { return s.bounds.*first; }, first_matcher),
        Has<State>(
            second_noun, [second](const State& s) { return s.bounds.*second; }, second_matcher));
  });
}

bool HasAnyValue(const ElementState& state) {
  ++internal::ValueQuestions();
  return state.value.has_value();
}

}  // namespace

uint64_t& internal::ValueQuestions() {
  thread_local uint64_t count = 0;
  return count;
}

SharedMatcher Visible() {
  return ForBoth([](auto like) { return Is<decltype(like)>("visible", &decltype(like)::visible); });
}

SharedMatcher Focused() {
  return ForBoth([](auto like) { return Is<decltype(like)>("focused", &decltype(like)::focused); });
}

SharedMatcher HasBounds(const Matcher<const Rect&>& bounds) {
  return ForBoth(
      [&](auto like) { return Has<decltype(like)>("a box", &decltype(like)::bounds, bounds); });
}

SharedMatcher HasBounds(const Rect& bounds) {
  return HasBounds(Matcher<const Rect&>(testing::Eq(bounds)));
}

SharedMatcher HasSize(const Matcher<int>& width, const Matcher<int>& height) {
  return HasInBounds("a width", &Rect::width, width, "a height", &Rect::height, height);
}

SharedMatcher HasPosition(const Matcher<int>& x, const Matcher<int>& y) {
  return HasInBounds("an x", &Rect::x, x, "a y", &Rect::y, y);
}

Matcher<const ElementState&> Enabled() {
  return Is<ElementState>("enabled", &ElementState::enabled);
}

Matcher<const ElementState&> Checked() {
  return Is<ElementState>("checked", &ElementState::checked);
}

Matcher<const ElementState&> Mixed() { return Is<ElementState>("mixed", &ElementState::mixed); }

Matcher<const ElementState&> Selected() {
  return Is<ElementState>("selected", &ElementState::selected);
}

Matcher<const ElementState&> Expanded() {
  return Is<ElementState>("expanded", &ElementState::expanded);
}

Matcher<const ElementState&> HasText(const Matcher<const std::string&>& text) {
  return Has<ElementState>("a text", &ElementState::text, text);
}

Matcher<const ElementState&> HasName(const Matcher<const std::string&>& name) {
  return Has<ElementState>("a name", &ElementState::name, name);
}

Matcher<const ElementState&> HasValue(const Matcher<double>& value) {
  const std::string that = testing::DescribeMatcher<double>(value);
  return Described<ElementState>(
      [=](const ElementState& state) { return HasAnyValue(state) && value.Matches(*state.value); },
      "has a value that " + that, "has no value that " + that);
}

// Allow a small rounding error, because toolkits convert numbers to floats and to text.
Matcher<const ElementState&> HasValue(double value) {
  return Described<ElementState>(
      [=](const ElementState& state) {
        return HasAnyValue(state) &&
               std::abs(*state.value - value) <= 1e-7 * std::min(std::abs(value), 1e6);
      },
      Cat("has the value ", value), Cat("does not have the value ", value));
}

Matcher<const WindowState&> Normal() {
  return Is<WindowState>("normal", [](const WindowState& state) {
    return !state.closed && !state.minimized && !state.maximized;
  });
}

Matcher<const WindowState&> Minimized() {
  return Is<WindowState>("minimized", &WindowState::minimized);
}

Matcher<const WindowState&> Maximized() {
  return Is<WindowState>("maximized", &WindowState::maximized);
}

Matcher<const WindowState&> Closed() { return Is<WindowState>("closed", &WindowState::closed); }

Matcher<const WindowState&> HasTitle(const Matcher<const std::string&>& title) {
  return Has<WindowState>("a title", &WindowState::title, title);
}

Matcher<const WindowState&> HasKind(WindowKind kind) {
  constexpr std::array kNames = {"a main window", "a dialog", "a splash screen",
                                 "a window of another kind"};
  return Is<WindowState>(kNames.at(static_cast<size_t>(kind)),
                         [kind](const WindowState& state) { return state.kind == kind; });
}

Matcher<const WindowState&> OnMonitor(const Monitor& monitor) {
  return Is<WindowState>(Cat("on monitor ", monitor.index).c_str(),
                         [monitor](const WindowState& state) {
                           return state.monitor >= 0 && state.monitor == monitor.index;
                         });
}

Matcher<const WindowState&> OnMonitor(const Matcher<int>& index) {
  return Has<WindowState>("a monitor index", &WindowState::monitor, index);
}

Matcher<const WindowState&> HasProcessId(const Matcher<int>& id) {
  return Has<WindowState>("a process id", &WindowState::process_id, id);
}

Matcher<const WindowState&> HasProcessName(const Matcher<const std::string&>& name) {
  return Has<WindowState>("a process name", &WindowState::process_name, name);
}

}  // namespace panecheck
