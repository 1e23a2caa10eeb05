// The elements of a surface, each with a locator that finds it alone.
#ifndef PANECHECK_SRC_UI_INVENTORY_H_
#define PANECHECK_SRC_UI_INVENTORY_H_

#include "src/ui/search.h"

namespace panecheck::internal {

struct Inventory {
  struct Entry {
    Element* element;
    int depth;
    Selector selector;  // Empty for the root, and for a hidden element that no locator can find.
  };

  Tree tree;
  std::vector<Entry> entries;  // In the order of the tree, without mere layout.
};

// With all details.
absl::StatusOr<Inventory> TakeInventory(Surface& surface, bool with_hidden,
                                        const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_UI_INVENTORY_H_
