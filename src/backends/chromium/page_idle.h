// Waits for a page to become idle, using scripts/steady.js and the tab's log of requests.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_IDLE_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_IDLE_H_

#include <cmath>

#include "src/backends/chromium/tab.h"

namespace panecheck::internal {

struct PagePart {
  enum Kind {
    kFullPage,
    kViewport,
    kRegion,
    // The document as it is now, for a search of its pixels. No timer is fired early, no box is
    // expanded, and a page that does not become idle is captured all the same.
    kDocument,
  } kind = kFullPage;
  Rect region = {};
};

inline int Scaled(double css, double scale) { return static_cast<int>(std::lround(css * scale)); }

// How far down the part reaches, in CSS pixels; 0 for the viewport.
int BottomOf(const PagePart& part, const PageOptions& options);
// The part as an argument for the functions of steady.js.
std::string DescribePart(const PagePart& part, const PageOptions& options);

struct PageActivity {
  std::string busy;  // What the page is busy with. Empty if it is idle.
  Hint advice;       // For the case that it never ends.
  std::pair<int64_t, int64_t> activity;
  int64_t scroll_steps = 0;
  // The frames and workers that have a timer to fire early.
  std::vector<int64_t> contexts_with_timer;
  std::vector<std::string> workers_with_timer;

  bool idle() const {
    return busy.empty() && contexts_with_timer.empty() && workers_with_timer.empty();
  }
};

absl::StatusOr<PageActivity> ReadActivity(Tab& tab, const PagePart& part, const Deadline& deadline);

// Returns the last snapshot, which is not idle if the wait has timed out. The wait goes on past the
// deadline while it makes progress in scrolling through the page.
absl::StatusOr<PageActivity> WaitUntilIdle(Tab& tab, const PagePart& part,
                                           const Deadline& deadline);

// Waits until a page that has just loaded is idle, or else until the deadline. It changes nothing.
absl::Status WaitForScripts(Tab& tab, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_IDLE_H_
