#include "src/driver/large_collections.h"

#include <algorithm>

namespace panecheck::internal {
namespace {

bool LiesInAny(const Element& collection, const Elements& scope) {
  return std::any_of(scope.begin(), scope.end(),
                     [&](const Element* outer) { return IsWithin(collection, *outer); });
}

// Only for uniform items does the sample show which roles they have.
bool MayFindItems(const SelectorStep& step, const Element& collection, bool settled) {
  if (step.kind == SelectorStep::kCell) return !collection.cells_by_position;
  if (step.kind == SelectorStep::kBeside) return false;
  if (step.kind != SelectorStep::kFind && step.kind != SelectorStep::kHaving)
    return step.kind == SelectorStep::kCss;
  if (!collection.uniform_items) return true;
  if (settled && !step.query.role && step.roles.empty()) return false;
  const auto takes = [&](const Element& item) { return step.Takes(item.state.role); };
  return step.Takes(Role::kDataItem) || !DescendantsWhere(collection, takes).empty();
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SamplesThatMatter(const BoundSelector& what,
                                                           const Found& found, Scope scope,
                                                           const Deadline& deadline) {
  Elements samples = DescendantsWhere(*found.tree.root, [](auto& it) { return it.sampled; });
  std::vector<std::string> keys;
  if (samples.empty()) return keys;
  const Selector& selector = what.selector;
  // If a search for one element names no role, a match outside a large table wins over its cells.
  const bool settled = (scope == Scope::kSkipLargeLists || scope == Scope::kOrHidden) &&
                       !found.elements.empty() &&
                       std::none_of(selector.begin(), selector.end(),
                                    [](auto& it) { return it.kind == SelectorStep::kLast; }) &&
                       std::none_of(found.elements.begin(), found.elements.end(),
                                    [&](auto* it) { return LiesInAny(*it, samples); });
  for (auto step = selector.begin(); step != selector.end(); ++step) {
    PC_ASSIGN_OR_RETURN(const Elements outer,
                        Select(*what.surface, found.tree, {selector.begin(), step}, deadline));
    for (const Element* sample : samples) {
      if (LiesInAny(*sample, outer) && MayFindItems(*step, *sample, settled))
        keys.push_back(sample->key());
    }
  }
  for (const Element* sample : samples) {
    if (scope == Scope::kWithContents && LiesInAny(*sample, found.elements))
      keys.push_back(sample->key());
  }
  return keys;
}

}  // namespace panecheck::internal
