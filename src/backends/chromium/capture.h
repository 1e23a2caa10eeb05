// Steady screenshots of a page. Coordinates are physical pixels from the document's top left.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_CAPTURE_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_CAPTURE_H_

#include <memory>

#include "src/backends/chromium/page_idle.h"
#include "src/image/frame_source.h"

namespace panecheck::internal {

struct PageLayout {
  Rect viewport;
  Size document;
};

absl::StatusOr<PageLayout> MeasurePage(Tab& tab, const Deadline& deadline);

struct PageScreenshot {
  std::string png;
  Rect area;                      // The captured area. A region may gain a pixel on each side.
  int uncut_height = 0;           // In CSS pixels, if the page was cut at its height limit.
  std::vector<std::string> gaps;  // Warnings about other content that may be missing.

  // Returns warnings for `uncut_height` and `gaps`.
  std::vector<std::string> Warnings(const PageOptions& options) const;
};

// Like WaitUntilIdle, but a timeout is an error that names what the page waits for.
absl::StatusOr<PageActivity> RequireIdle(Tab& tab, const PagePart& part, const Deadline& deadline);

// Waits as RequireIdle does, and takes the picture. For the full page it scrolls to the top, so
// that sticky elements are always in the same place.
absl::StatusOr<PageScreenshot> CapturePage(Tab& tab, const PagePart& part,
                                           const Deadline& deadline);

// Takes back what captures have changed to show the whole page, such as the height of a box.
void RestorePage(Tab& tab);

// Captures the viewport immediately, without waiting for the page to be idle.
absl::StatusOr<Image> CaptureViewportNow(Tab& tab);

absl::StatusOr<Frame> DecodeScreenshot(const PageScreenshot& shot, const PagePart& part);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_CAPTURE_H_
