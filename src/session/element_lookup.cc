#include "src/session/element_lookup.h"

#include <algorithm>
#include "src/driver/explain.h"

namespace panecheck::internal::session {
namespace {

absl::StatusOr<WindowMatches> AllMatchesOf(const ElementLookup& lookup, const Deadline& deadline) {
  if (lookup.index.value_or(1) < 1) return Invalid("An index counts from 1.");
  PC_ASSIGN_OR_RETURN(const std::vector<WindowRef> windows, WithDialogs(lookup.window));
  return SearchWindows(windows, FindLeniently(lookup.query), deadline);
}

absl::Status NoSuchElement(const ElementLookup& lookup, const Deadline& deadline) {
  std::string text = Cat("There is no such element in the ", lookup.window.Name(),
                         " or its dialogs (", deadline.Waited(), ").");
  // Only the last attempt is reported, so only that one spends time on a suggestion.
  if (!lookup.query.name || !deadline.expired())
    return Error(ErrorCode::kElementNotFound, text, Hint::kInspect);
  PC_ASSIGN_OR_RETURN(const std::vector<WindowRef> windows, WithDialogs(lookup.window));
  std::vector<std::string> names;
  for (const WindowRef& window : windows) {
    const absl::StatusOr<Found> all = Search(
        RootOf(window).Then(FindLeniently({lookup.query.role})), Scope::kSkipLargeLists, deadline);
    if (!all.ok()) continue;
    for (const Element* element : all->elements) names.push_back(element->state.name);
  }
  return Error(ErrorCode::kElementNotFound, text + DidYouMean(*lookup.query.name, names),
               Hint::kInspect);
}

}  // namespace

absl::StatusOr<WindowMatches> MatchesOf(const ElementLookup& lookup, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(WindowMatches matches, AllMatchesOf(lookup, deadline));
  if (lookup.index) {
    const auto index = static_cast<size_t>(*lookup.index);
    matches.elements =
        index > matches.elements.size() ? Elements() : Elements{matches.elements[index - 1]};
  }
  return matches;
}

absl::StatusOr<BoundSelector> OnlyMatchOf(const ElementLookup& lookup, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const WindowMatches matches, AllMatchesOf(lookup, deadline));
  const Elements& all = matches.elements;
  if (all.empty()) return NoSuchElement(lookup, deadline);
  matches.window.desktop->seen_windows().insert(matches.window.handle);
  const BoundSelector any = RootOf(matches.window).Then(FindLeniently(lookup.query));
  const auto nth = [&](int64_t n) {
    return any.Then({SelectorStep::kNth, {}, static_cast<int>(n)});
  };
  const auto count = static_cast<int64_t>(all.size());
  const auto is_control = [](const Element* it) { return it->state.role != Role::kText; };
  if (lookup.index) {
    if (*lookup.index <= count) return nth(*lookup.index - 1);
  } else if (count == 1) {
    return any;
  } else if (std::count_if(all.begin(), all.end(), is_control) == 1) {
    return nth(std::find_if(all.begin(), all.end(), is_control) - all.begin());
  }
  return Error(lookup.index ? ErrorCode::kElementNotFound : ErrorCode::kMultipleMatches,
               Cat("The ", matches.window.Name(), " has ", Plural(count, "such element"), " (",
                   deadline.Waited(), "):", ListElements(*any.surface, all, deadline, 1)),
               Hint::kNarrowQuery);
}

}  // namespace panecheck::internal::session
