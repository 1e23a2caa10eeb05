#include "src/driver/virtual_lists.h"

#include <algorithm>
#include <map>

#include "src/driver/roles.h"
#include "src/driver/scrolling.h"
#include "src/driver/tree_text.h"

namespace panecheck::internal {
namespace {

using Searcher = std::function<absl::StatusOr<Found>()>;

// A search that does not clearly target a list item may be waiting for something else. Such a
// search scrolls lists only after it has waited this long.
constexpr Millis kWaitBeforeGuessing{1000};

// The first step of a selector that finds nothing, and the elements that it searched in.
struct Miss {
  SelectorStep step;
  Elements scope;
};

absl::StatusOr<Miss> FindMiss(const BoundSelector& what, const Tree& tree,
                              const Deadline& deadline) {
  Selector steps;
  Elements scope = {tree.root};
  for (const SelectorStep& step : what.selector) {
    steps.push_back(step);
    PC_ASSIGN_OR_RETURN(Elements found, Select(*what.surface, tree, steps, deadline));
    if (found.empty()) break;
    scope = std::move(found);
  }
  return Miss{steps.back(), std::move(scope)};
}

// Whether the step could match in an unrealized row, judging by the realized rows.
bool MayBeIn(const Element& list, const Miss& miss) {
  const auto holds_list = [&](const Element* outer) { return IsWithin(list, *outer); };
  const auto has_role = [&](const Element& part) { return miss.step.Takes(part.state.role); };
  if (miss.step.kind == SelectorStep::kCell)
    return list.cells_by_position && std::count(miss.scope.begin(), miss.scope.end(), &list) != 0;
  const bool by_query = miss.step.kind == SelectorStep::kFind && miss.step.key.empty();
  return list.state.visible && by_query &&
         std::any_of(miss.scope.begin(), miss.scope.end(), holds_list) &&
         !DescendantsWhere(list, has_role).empty();
}

bool IsMeantFor(const Element& list, const Miss& miss) {
  const auto is_item = [](Role role) { return InfoOf(role).kind == RoleKind::kItem; };
  const SelectorStep& step = miss.step;
  return std::count(miss.scope.begin(), miss.scope.end(), &list) != 0 ||
         (step.query.role && is_item(*step.query.role)) ||
         std::any_of(step.roles.begin(), step.roles.end(), is_item);
}

// A press beside an open popup or dialog would close it.
bool IsOutOfReachOfMouse(const Element& list, const Tree& tree) {
  const Elements layers = DescendantsWhere(*tree.root, [](auto& it) {
    return it.state.visible && (it.starts_popup || it.blocks_window);
  });
  return !layers.empty() && !IsWithin(list, *layers.back());
}

Element* Counterpart(const Element& element, const Tree& tree) {
  for (const auto& other : tree.storage) {
    if (other->key() == element.key()) return other.get();
  }
  return nullptr;
}

// A list creates its new rows some time after it scrolls. Waits for them, because an earlier read
// would skip them.
absl::StatusOr<Found> LookAtNewRows(Surface& surface, const Element& list, const Searcher& look,
                                    std::string& rows) {
  constexpr Millis kLongestUpdate{250};  // New rows may have the same text as old rows.
  return Retry(surface, Deadline(kLongestUpdate), [&](bool last) -> absl::StatusOr<Found> {
    PC_ASSIGN_OR_RETURN(Found found, look());
    const Element* now = Counterpart(list, found.tree);
    const std::string content = now == nullptr ? "" : ContentOf(*now);
    if (content != std::exchange(rows, content) || last || !found.elements.empty()) return found;
    return Error(ErrorCode::kTimeout, "The rows have not changed yet.");
  });
}

// Returns whether the element was found, or the whole list searched, before the deadline.
absl::StatusOr<bool> ScrollThrough(Surface& surface, Element& list, int scale, const Searcher& look,
                                   Found& result, const Deadline& deadline) {
  std::string rows = ContentOf(list);
  return VisitPages(surface, list, scale, deadline, [&]() -> absl::StatusOr<PageVerdict> {
    PC_ASSIGN_OR_RETURN(result, LookAtNewRows(surface, list, look, rows));
    if (result.elements.empty()) return PageVerdict::kGoOn;
    const Element* now = Counterpart(list, result.tree);
    return now != nullptr && IsWithin(result.one(), *now) ? PageVerdict::kStay
                                                          : PageVerdict::kGoBack;
  });
}

struct ListSearch {
  const BoundSelector& what;
  const Searcher& look;
  bool is_first_look;
  int scale;
};

// The result has no tree if the list was not touched.
absl::StatusOr<Found> SearchList(const ListSearch& search, Element& list, const Miss& miss,
                                 const Deadline& deadline) {
  Surface& surface = *search.what.surface;
  const auto ask = [&](const Request& request) -> absl::StatusOr<Found> {
    PC_ASSIGN_OR_RETURN(const bool able, surface.elements().SendRequest(list, request, deadline));
    return able ? search.look() : Found();
  };
  if (list.item_search == ItemSearch::kByRevealing) {
    const auto holds_list = [&](const Element* outer) { return IsWithin(list, *outer); };
    if (std::none_of(miss.scope.begin(), miss.scope.end(), holds_list)) return Found();
    PC_ASSIGN_OR_RETURN(Found shown, ask({Request::kScrollTo}));
    Element* filled = shown.elements.empty() ? Counterpart(list, shown.tree) : nullptr;
    if (filled == nullptr || filled->item_search != ItemSearch::kByScrolling) return shown;
    PC_ASSIGN_OR_RETURN(const Miss again, FindMiss(search.what, shown.tree, deadline));
    PC_ASSIGN_OR_RETURN(Found inside, SearchList(search, *filled, again, deadline));
    return inside.elements.empty() ? std::move(shown) : std::move(inside);
  }
  const SelectorStep& step = miss.step;
  if (!MayBeIn(list, miss)) return Found();
  if (list.item_search == ItemSearch::kByRequest)
    return step.query.name ? ask({Request::kRealizeItem, *step.query.name}) : Found();
  if (search.is_first_look && !IsMeantFor(list, miss)) return Found();
  Found result;
  if (step.kind == SelectorStep::kCell) {
    if (step.index >= list.rows.value_or(INT32_MAX) || step.column >= list.columns) return result;
    PC_ASSIGN_OR_RETURN(result, ask({Request::kRealizeItem, Cat(step.column, " ", step.index)}));
    if (!result.elements.empty()) return result;
  }
  PC_ASSIGN_OR_RETURN(const bool finished,
                      ScrollThrough(surface, list, search.scale, search.look, result,
                                    deadline.AtLeast(kMinimumTimeout)));
  // Without this error, an assertion that the item is absent would pass on a partial search.
  if (finished || !result.elements.empty() || !search.is_first_look) return result;
  return Error(ErrorCode::kLimitReached,
               Cat(search.what.Name(), " finds nothing in the part of the ", NameOf(list.state),
                   " that there was time to scroll through (", deadline.Waited(),
                   "). This list has elements only for the rows near its view."),
               Hint::kRaiseTimeout);
}

using CellNames = std::vector<std::vector<std::string>>;

absl::Status HasOnlyCellsInView(const Element& table) {
  return Error(ErrorCode::kUnsupported,
               Cat("The ", NameOf(table.state), " has elements only for the cells in view."),
               "Use Cell(row, column).Text().");
}

absl::StatusOr<CellNames> ScrollThroughCells(Surface& surface, Element& table, int scale,
                                             const Deadline& deadline) {
  std::map<std::pair<int, int>, std::string> names;  // By row and column.
  const auto note = [&](const Element& now) {
    for (const Element* cell : now.children) {
      if (cell->cell) names[{cell->cell->y, cell->cell->x}] = cell->state.name;
    }
  };
  note(table);
  const Searcher look = [&]() -> absl::StatusOr<Found> {
    Found found;
    PC_ASSIGN_OR_RETURN(found.tree, surface.ReadTree({}, deadline));
    return found;
  };
  std::string content = ContentOf(table);
  PC_ASSIGN_OR_RETURN(
      const bool finished,
      VisitPages(surface, table, scale, deadline, [&]() -> absl::StatusOr<PageVerdict> {
        PC_ASSIGN_OR_RETURN(const Found page, LookAtNewRows(surface, table, look, content));
        if (const Element* now = Counterpart(table, page.tree)) note(*now);
        return PageVerdict::kGoOn;
      }));
  if (!finished) {
    return Error(ErrorCode::kLimitReached,
                 Cat("There was no time to scroll through all of the ", NameOf(table.state), " (",
                     deadline.Waited(), ")."),
                 Hint::kRaiseTimeout);
  }
  CellNames rows;
  std::pair<int, int> next = {0, 0};
  for (auto& [place, name] : names) {
    if (place != next) return HasOnlyCellsInView(table);
    if (place.second == 0) rows.emplace_back();
    rows.back().push_back(std::move(name));
    next = place.second + 1 < table.columns ? std::pair(place.first, place.second + 1)
                                            : std::pair(place.first + 1, 0);
  }
  if (next.second != 0) return HasOnlyCellsInView(table);
  return rows;
}

}  // namespace

absl::StatusOr<CellNames> ReadAllCells(Surface& surface, Found& found, const Deadline& deadline) {
  Element& table = found.one();
  if (table.endless && table.item_search == ItemSearch::kByScrolling)
    return ScrollThroughCells(surface, table, found.tree.scale, deadline.AtLeast(kMinimumTimeout));
  if (table.endless) return HasOnlyCellsInView(table);
  CellNames rows;
  for (const Elements& cells : RowsOf(table)) {
    rows.emplace_back();
    for (const Element* cell : cells) rows.back().push_back(cell->state.name);
  }
  const Role role = table.state.role;
  if (rows.empty() && role != Role::kDataGrid && role != Role::kTree)
    return Error(ErrorCode::kUnsupported, Cat("The ", NameOf(table.state), " has no cells."));
  return rows;
}

absl::StatusOr<Found> SearchVirtualLists(const BoundSelector& what, Found missed, Millis waited,
                                         const Searcher& look, const Deadline& deadline) {
  const Elements lists = DescendantsWhere(
      *missed.tree.root, [](const Element& it) { return it.item_search != ItemSearch::kChildren; });
  // After a long wait, the last search only builds the error message, so it does not scroll.
  const bool is_first_look = waited < kWaitBeforeGuessing;
  if (lists.empty() || (deadline.expired() && !is_first_look)) return missed;
  PC_ASSIGN_OR_RETURN(const Miss miss, FindMiss(what, missed.tree, deadline));
  bool scrolled = false;
  for (Element* list : lists) {
    if (list->needs_input && !missed.tree.has_types && IsOutOfReachOfMouse(*list, missed.tree))
      continue;
    PC_ASSIGN_OR_RETURN(Found result, SearchList({what, look, is_first_look, missed.tree.scale},
                                                 *list, miss, deadline));
    if (!result.elements.empty()) return result;
    scrolled |= result.tree.root != nullptr;
  }
  if (scrolled) return look();
  return missed;
}

}  // namespace panecheck::internal
