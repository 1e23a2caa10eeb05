// Steady pictures of a page. Coordinates are real pixels from the document's top left corner.

#ifndef PANECHECK_WEB_CAMERA_H_
#define PANECHECK_WEB_CAMERA_H_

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
  Rect area;             // What it has. For a region that may be a pixel more on each side.
  int uncut_height = 0;  // In CSS pixels, if the page was cut at its height limit.
  std::vector<std::string> unfinished;  // What was waited for in vain.
  std::vector<std::string> gaps;        // Sentences on what else it may lack.

  // Sentences about the last three.
  std::vector<std::string> Warnings(const PageOptions& options) const;
};

// Waits as WaitForIdlePage does, and takes the picture. For the full page it scrolls to the top, so
// that sticky elements are always in the same place.
absl::StatusOr<PageScreenshot> CapturePage(Tab& tab, const PagePart& part,
                                           const Deadline& deadline);

// The viewport as it is, at rest or not.
absl::StatusOr<Image> CaptureViewportNow(Tab& tab);

absl::StatusOr<Frame> DecodeScreenshot(const PageScreenshot& shot, const PagePart& part);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_CAMERA_H_
