// The keyboard and the mouse of a tab. Each call returns when the page has taken its events.

#ifndef PANECHECK_WEB_PAGE_INPUT_H_
#define PANECHECK_WEB_PAGE_INPUT_H_

#include "src/ui/surface.h"
#include "src/web/tab.h"

namespace panecheck::internal {

// In CSS pixels, from the viewport's top left corner.
struct Spot {
  double x = 0;
  double y = 0;
};

absl::Status TypeOnPage(Tab& tab, std::string_view text, const Deadline& deadline);
absl::Status PressOnPage(Tab& tab, std::string_view chord, const Deadline& deadline);

absl::Status MoveOnPage(Tab& tab, Spot spot, const Deadline& deadline);
// Presses at the first spot and releases at the last, as often as the gesture has clicks.
absl::Status ClickOnPage(Tab& tab, const std::vector<Spot>& path, const Gesture& gesture,
                         const Deadline& deadline);
absl::Status TurnWheelOnPage(Tab& tab, Spot spot, Point notches, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_PAGE_INPUT_H_
