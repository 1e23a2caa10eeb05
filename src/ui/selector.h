// A locator as plain data, and what it selects in a tree.
#ifndef PANECHECK_SRC_UI_SELECTOR_H_
#define PANECHECK_SRC_UI_SELECTOR_H_

#include <string>
#include <vector>

#include "panecheck/pixels.h"
#include "src/base/error.h"
#include "src/ui/tree.h"

namespace panecheck::internal {

struct SelectorStep {
  enum Kind {
    kFind,
    kFilter,
    kHaving,
    kNth,
    kLast,
    kParent,
    kCell,
    kSeenText,
    kSeenPicture,
    kCss
  } kind;
  Query query = {};  // Its name is the text of kSeenText, and the selector of kCss.
  int index = 0;     // Also the row of kCell.
  int column = 0;
  Image picture = {};
  // Further roles that will do, for the library's own searches.
  std::vector<Role> roles = {};
  // If set, only the element with this key will.
  std::string key = {};

  bool has_query() const { return kind == kFind || kind == kFilter || kind == kHaving; }
  bool by_sight() const { return kind == kSeenText || kind == kSeenPicture; }
  bool Takes(Role role) const;
};

// No step at all selects the root.
using Selector = std::vector<SelectorStep>;

Selector Then(Selector selector, SelectorStep step);
SelectorStep FindAnyOf(std::vector<Role> roles, std::string_view name);

// Refuses a bad pattern, a negative index and the like.
absl::Status CheckSelector(const Selector& selector);

// What one step makes of the elements so far. Hidden elements are dropped wherever a shown one
// matches too. Steps by sight and by CSS are not for this.
Elements Apply(const SelectorStep& step, const Elements& elements);

// Whether an element of this name could match. For reading less of a large collection.
std::function<bool(const std::string&)> NameFilter(const SelectorStep& step);

// As C++: Find(pc::Role::kButton, "Save").First()
std::string ToCode(const Selector& selector);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_UI_SELECTOR_H_
