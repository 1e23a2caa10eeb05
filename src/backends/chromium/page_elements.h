// A page's elements, as scripts/elements.js reads them.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_ELEMENTS_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_ELEMENTS_H_

#include "src/backends/chromium/tab.h"
#include "src/driver/surface.h"

namespace panecheck::internal {

// These implement the corresponding methods of ElementSource and Surface.
absl::StatusOr<Tree> ReadPage(Tab& tab, const ReadOptions& options, const Deadline& deadline);
absl::Status FillFromPage(Tab& tab, const Elements& elements, unsigned details,
                          const Deadline& deadline);
absl::StatusOr<bool> AskPage(Tab& tab, Element& element, const Request& request,
                             const Deadline& deadline);
absl::StatusOr<Elements> SelectOnPage(Tab& tab, const Tree& tree, const Elements& scope,
                                      const std::string& css, const Deadline& deadline);
absl::StatusOr<std::vector<std::vector<PaintedPart>>> PaintedPartsOnPage(Tab& tab,
                                                                         const Elements& elements,
                                                                         const Deadline& deadline);
// `x` and `y` are CSS pixels in the viewport.
absl::StatusOr<bool> WouldHitOnPage(Tab& tab, Element& element, double x, double y,
                                    const Deadline& deadline);

// Waits until an element that matches `css` is shown, without reading the element tree.
absl::Status AwaitCss(Tab& tab, const std::string& css, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_ELEMENTS_H_
