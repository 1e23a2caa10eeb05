// Keyboard and mouse input for a tab. Each call returns once the page has handled the events.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_INPUT_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_INPUT_H_

#include "src/backends/chromium/tab.h"
#include "src/driver/surface.h"

namespace panecheck::internal {

// In CSS pixels, from the viewport's top left corner.
struct CssPoint {
  double x = 0;
  double y = 0;
};

absl::Status TypeOnPage(Tab& tab, std::string_view text, const Deadline& deadline);
absl::Status PressOnPage(Tab& tab, std::string_view chord, const Deadline& deadline);

absl::Status MoveOnPage(Tab& tab, CssPoint spot, const Deadline& deadline);
// Presses at the first point and releases at the last, `gesture.clicks` times.
absl::Status ClickOnPage(Tab& tab, const std::vector<CssPoint>& path, const Gesture& gesture,
                         const Deadline& deadline);
absl::Status TurnWheelOnPage(Tab& tab, CssPoint spot, Point notches, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_INPUT_H_
