// Lists the elements of a surface, each with a locator that matches only that element.
#ifndef PANECHECK_SRC_DRIVER_ELEMENT_LIST_H_
#define PANECHECK_SRC_DRIVER_ELEMENT_LIST_H_

#include "src/driver/search.h"

namespace panecheck::internal {

struct ElementList {
  struct Entry {
    Element* element;
    int depth;
    Selector selector;  // Empty for the root, and for a hidden element that no locator can find.
    bool lasts = true;  // False if the selector counts elements that may come and go.
  };

  Tree tree;
  std::vector<Entry> entries;  // In tree order, without layout-only containers.
};

// Reads all details of the elements (kAllDetails).
absl::StatusOr<ElementList> ListElementsWithLocators(Surface& surface, bool with_hidden,
                                                     const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_ELEMENT_LIST_H_
