#include "src/ui/selector.h"

#include <re2/re2.h>

#include <algorithm>
#include <unordered_set>

#include "src/base/text.h"
#include "src/ui/names.h"
#include "src/ui/roles.h"

namespace panecheck::internal {
namespace {

using Step = SelectorStep;

std::shared_ptr<const RE2> PatternOf(const Query& query) {
  return query.name_pattern ? std::make_shared<RE2>(*query.name_pattern, RE2::Quiet) : nullptr;
}

bool MayHaveMnemonic(Role role) {
  return role == Role::kTabItem || InfoOf(role).kind != RoleKind::kItem;
}

NameMatch MatchName(const Query& query, const RE2* pattern, const std::string& name,
                    bool mnemonic) {
  if (query.name_contains) {
    const std::string part = PlainName(*query.name_contains);
    const std::string plain = PlainName(name);
    if (plain.find(part) == std::string::npos &&
        (!mnemonic || WithoutMnemonic(plain).find(WithoutMnemonic(part)) == std::string::npos)) {
      return NameMatch::kNone;
    }
  }
  if (pattern != nullptr && !RE2::PartialMatch(name, *pattern) &&
      !RE2::PartialMatch(PlainName(name), *pattern)) {
    return NameMatch::kNone;
  }
  return query.name ? CompareNames(name, *query.name, mnemonic) : NameMatch::kExact;
}

NameMatch Match(const Step& step, const RE2* pattern, const ElementState& state) {
  const Query& query = step.query;
  if (!step.Takes(state.role) || (query.id && state.id != *query.id)) return NameMatch::kNone;
  NameMatch match = MatchName(query, pattern, state.name, MayHaveMnemonic(state.role));
  if (query.label) match = std::min(match, CompareNames(state.label, *query.label, true));
  if (query.description) {
    match = std::min(match, CompareNames(state.description, *query.description, false));
  }
  return match;
}

// Shown elements beat hidden ones, and then exact names beat loose ones.
Elements Best(const Step& step, const Elements& candidates) {
  const auto pattern = PatternOf(step.query);
  Elements best;
  int best_rank = 1;
  for (Element* element : candidates) {
    const NameMatch match = Match(step, pattern.get(), element->state);
    if (match == NameMatch::kNone || (!step.key.empty() && element->key() != step.key)) continue;
    const int rank = static_cast<int>(match) + (element->state.visible ? 2 : 0);
    if (rank > best_rank) best.clear();
    if (rank >= best_rank) best.push_back(element);
    best_rank = std::max(best_rank, rank);
  }
  return best;
}

template <typename Related>
Elements Gather(const Elements& elements, const Related& related) {
  Elements all;
  std::unordered_set<const Element*> known;
  for (Element* element : elements) {
    for (Element* other : related(*element)) {
      if (elements.size() == 1 || known.insert(other).second) all.push_back(other);
    }
  }
  return all;
}

Elements At(const Elements& elements, size_t index) {
  return index < elements.size() ? Elements{elements[index]} : Elements{};
}

std::string Literal(const std::string& text) { return Quote(text, text.size()); }

std::string QueryCode(const Step& step, bool may_be_short) {
  const Query& query = step.query;
  std::vector<std::string> fields;
  const auto add = [&](const char* name, const std::optional<std::string>& value) {
    if (value) fields.push_back(Cat(".", name, " = ", Literal(*value)));
  };
  add("name", query.name);
  add("name_contains", query.name_contains);
  add("name_pattern", query.name_pattern);
  add("id", query.id);
  add("description", query.description);
  add("label", query.label);
  if (!query.role) return Cat("{", Join(fields, ", "), "}");
  const std::string role = Cat("pc::Role::k", *query.role);
  if (may_be_short && fields.size() == (query.name ? 1U : 0U)) {
    return query.name ? Cat(role, ", ", Literal(*query.name)) : role;
  }
  fields.insert(fields.begin(), ".role = " + role);
  return Cat("{", Join(fields, ", "), "}");
}

std::string StepCode(const Step& step) {
  switch (step.kind) {
    case Step::kFind:
      return Cat("Find(", QueryCode(step, true), ")");
    case Step::kFilter:
      return Cat("Filter(", QueryCode(step, false), ")");
    case Step::kHaving:
      return Cat("Having(", QueryCode(step, false), ")");
    case Step::kNth:
      return step.index == 0 ? "First()" : Cat("Nth(", step.index, ")");
    case Step::kLast:
      return "Last()";
    case Step::kParent:
      return "Parent()";
    case Step::kCell:
      return Cat("Cell(", step.index, ", ", step.column, ")");
    case Step::kSeenText:
      return Cat("FindOnScreen(", Literal(step.query.name.value_or("")), ")");
    case Step::kCss:
      return Cat("Css(", Literal(step.query.name.value_or("")), ")");
    case Step::kSeenPicture:
      return Cat("FindOnScreen(", step.picture, ")");
  }
  return "";
}

std::string Objection(const Step& step) {
  const Query& query = step.query;
  if (step.index < 0 || step.column < 0) return "an index counts from 0";
  if (step.kind == Step::kSeenPicture && step.picture.empty()) return "the picture is empty";
  if (step.kind == Step::kSeenText && TidyName(*query.name).empty()) return "the text is empty";
  if (const auto pattern = PatternOf(query); pattern && !pattern->ok()) {
    return "the pattern is not valid RE2: " + pattern->error();
  }
  return "";
}

}  // namespace

bool SelectorStep::Takes(Role role) const {
  if (query.role) return *query.role == role;
  return roles.empty() || std::find(roles.begin(), roles.end(), role) != roles.end();
}

Selector Then(Selector selector, SelectorStep step) {
  selector.push_back(std::move(step));
  return selector;
}

SelectorStep FindAnyOf(std::vector<Role> roles, std::string_view name) {
  Step step = {Step::kFind};
  if (roles.size() == 1) step.query.role = roles[0];
  step.roles = std::move(roles);
  step.query.name = name;
  return step;
}

absl::Status CheckSelector(const Selector& selector) {
  bool by_sight = false;
  for (const Step& step : selector) {
    std::string objection = Objection(step);
    if (by_sight && step.kind != Step::kNth && step.kind != Step::kLast) {
      objection = "only Nth, First and Last can follow FindOnScreen";
    }
    if (!objection.empty()) {
      return Invalid(Cat("In ", StepCode(step), ", ", objection, "."));
    }
    by_sight |= step.by_sight();
  }
  return absl::OkStatus();
}

Elements Apply(const SelectorStep& step, const Elements& elements) {
  switch (step.kind) {
    case Step::kFind:
      return Best(step, Gather(elements, Descendants));
    case Step::kFilter:
      return Best(step, elements);
    case Step::kHaving: {
      std::unordered_set<const Element*> holders;
      for (const Element* inner : Best(step, Gather(elements, Descendants))) {
        while ((inner = inner->parent) != nullptr) holders.insert(inner);
      }
      return Gather(elements, [&](Element& it) { return Elements(holders.count(&it), &it); });
    }
    case Step::kNth:
      return At(elements, static_cast<size_t>(step.index));
    case Step::kLast:
      return At(elements, elements.size() - 1);
    case Step::kParent:
      return Gather(elements, [](Element& it) { return At(Lineage(it), 1); });
    case Step::kCell:
      return Gather(elements, [&](Element& table) {
        const std::vector<Elements> rows = RowsOf(table);
        const auto row = static_cast<size_t>(step.index);
        return row < rows.size() ? At(rows[row], static_cast<size_t>(step.column)) : Elements{};
      });
    default:
      return {};
  }
}

std::function<bool(const std::string&)> NameFilter(const SelectorStep& step) {
  const Query& query = step.query;
  if (!query.name && !query.name_contains && !query.name_pattern) return nullptr;
  return [query, pattern = PatternOf(query)](const std::string& name) {
    return MatchName(query, pattern.get(), name, true) != NameMatch::kNone;
  };
}

std::string ToCode(const Selector& selector) {
  std::vector<std::string> steps;
  std::transform(selector.begin(), selector.end(), std::back_inserter(steps), StepCode);
  return Join(steps, ".");
}

}  // namespace panecheck::internal
