#include "src/driver/element_list.h"

#include <algorithm>
#include <map>

#include "src/driver/names.h"

namespace panecheck::internal {
namespace {

// Returns the steps that can find an element, best first. If a Qt widget has no object name, its id
// is its class name, which is no more specific than the role.
std::vector<SelectorStep> WaysToFind(const ElementState& state) {
  std::vector<SelectorStep> ways;
  const SelectorStep by_role = {SelectorStep::kFind, {state.role}};
  const auto add = [&](std::optional<std::string> Query::*field, const std::string& value) {
    if (!value.empty()) ways.emplace_back(by_role).query.*field = value;
  };
  // A combo box without a label uses its selected item as its name.
  if (state.role != Role::kComboBox || state.name != state.text)
    add(&Query::name, PlainName(state.name));
  add(&Query::id,
      state.id.size() > 1 && state.id[0] == 'Q' && std::isupper(state.id[1]) != 0 ? "" : state.id);
  add(&Query::description, PlainName(state.description));
  ways.push_back(by_role);
  return ways;
}

class LocatorNamer {
 public:
  explicit LocatorNamer(const Elements& all) {
    for (const Element* element : all) {
      for (const SelectorStep& way : WaysToFind(element->state)) {
        auto& matches = matches_[{ToCode({way}), element->state.visible}];
        matches.emplace(element, static_cast<int>(matches.size()));
      }
    }
  }

  Selector Name(const Element& element) {
    const bool shown = element.state.visible;
    Selector counted;
    for (const SelectorStep& way : WaysToFind(element.state)) {
      const std::string code = ToCode({way});
      if (!shown && !matches_[{code, true}].empty()) continue;
      const auto& matches = matches_[{code, shown}];
      const bool by_role_alone = !way.query.name && !way.query.id && !way.query.description;
      if (by_role_alone && !counted.empty()) break;
      if (matches.size() == 1) return {way};
      if (counted.empty()) counted = {way, {SelectorStep::kNth, {}, matches.at(&element)}};
    }
    return counted.empty() ? counted : Shortened(element, std::move(counted));
  }

 private:
  // An index within a small ancestor survives more UI changes than an index in the whole window.
  Selector Shortened(const Element& element, Selector counted) {
    constexpr size_t kLargestScope = 100;
    for (Element* holder = element.parent; holder->parent != nullptr; holder = holder->parent) {
      if (IsLayout(*holder)) continue;
      if (holder->children.size() > kLargestScope || Descendants(*holder).size() > kLargestScope)
        break;
      const Selector outer = Name(*holder);
      const Elements near = Apply(counted[0], {holder});
      const auto index = std::find(near.begin(), near.end(), &element) - near.begin();
      if (outer.size() != 1 || index == static_cast<ptrdiff_t>(near.size())) continue;
      if (near.size() == 1) return {outer[0], counted[0]};
      return {outer[0], counted[0], {SelectorStep::kNth, {}, static_cast<int>(index)}};
    }
    return counted;
  }

  std::map<std::pair<std::string, bool>, std::map<const Element*, int>> matches_;
};

void List(Element& element, int depth, LocatorNamer& namer,
          std::vector<ElementList::Entry>& entries) {
  const ElementState& state = element.state;
  // An empty container may be a canvas.
  const bool canvas =
      element.children.empty() && state.bounds.width >= 32 && state.bounds.height >= 32;
  const bool listed =
      !element.repeats_name && (!IsLayout(element) || canvas || !state.description.empty() ||
                                WaysToFind(state).front().query.id);
  if (listed) entries.push_back({&element, depth, depth == 0 ? Selector() : namer.Name(element)});
  for (Element* child : element.children) List(*child, depth + (listed ? 1 : 0), namer, entries);
}

}  // namespace

absl::StatusOr<ElementList> ListElementsWithLocators(Surface& surface, bool with_hidden,
                                                     const Deadline& deadline) {
  ElementList listing;
  PC_ASSIGN_OR_RETURN(listing.tree, surface.ReadTree({with_hidden, true}, deadline));
  const Elements all = Descendants(*listing.tree.root);
  PC_RETURN_IF_ERROR(surface.ReadDetails(all, kAllDetails, deadline));
  PC_RETURN_IF_ERROR(surface.ReadDetails({listing.tree.root}, kBounds, deadline));
  LocatorNamer namer(all);
  List(*listing.tree.root, 0, namer, listing.entries);
  return listing;
}

}  // namespace panecheck::internal
