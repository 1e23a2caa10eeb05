// Finds what a selector stands for on a surface.
#ifndef PANECHECK_SRC_DRIVER_SEARCH_H_
#define PANECHECK_SRC_DRIVER_SEARCH_H_

#include <functional>
#include <memory>

#include "src/driver/selector.h"
#include "src/driver/surface.h"

namespace panecheck::internal {

// What a Locator holds.
struct Located {
  std::shared_ptr<Surface> surface;
  Selector selector = {};

  Located Then(SelectorStep step) const {
    return {surface, internal::Then(selector, std::move(step))};
  }
  // The selector as C++, or the surface if there is no step.
  std::string Name() const { return selector.empty() ? surface->Describe() : ToCode(selector); }
};

struct Found {
  Tree tree;
  Elements elements;
  std::string ocr_text;  // All that was read, in a search by sight.

  Element& one() const { return *elements.front(); }
};

enum class Scope {
  // Shown elements. A large collection is passed over if the search has a result without it and
  // its first items have none of the roles that are asked for.
  kQuick,
  kAllShown,
  kWithContents,  // Also all that is in the elements, to the last row.
  kOrHidden,      // As kQuick; but hidden elements, if no shown one matches.
};

// Ids and descriptions cost a request each, so they are read on a guess only for this many
// elements.
constexpr size_t kMostIdentified = 2000;

// One look.
absl::StatusOr<Found> Search(const Located& what, Scope scope, const Deadline& deadline);

// Applies a selector without steps by sight, and reads the details that it asks about.
absl::StatusOr<Elements> Select(Surface& surface, const Tree& tree, const Selector& selector,
                                const Deadline& deadline);

// One look that must find exactly one element.
absl::StatusOr<Found> SearchOne(const Located& what, Scope scope, const Deadline& deadline,
                                bool explain);

// Waits until there is exactly one element, and `use` succeeds with it. A transient error of `use`
// starts the search again.
absl::StatusOr<Found> AwaitOne(const Located& what, Scope scope, const Deadline& deadline,
                               const std::function<absl::Status(Found&)>& use = nullptr);

// Surface::ReadDetails for one element. Fails if it has gone.
absl::Status Refresh(Surface& surface, Element& element, unsigned details,
                     const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_SEARCH_H_
