// Waits for a page to become idle, using scripts/steady.js and the tab's log of requests.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_IDLE_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_IDLE_H_

#include <cmath>

#include "src/backends/chromium/tab.h"

namespace panecheck::internal {

struct PagePart {
  enum Kind { kFullPage, kViewport, kRegion } kind = kFullPage;
  Rect region = {};
};

inline int Scaled(double css, double scale) { return static_cast<int>(std::lround(css * scale)); }

// How far down the part reaches, in CSS pixels; 0 for the viewport.
int BottomOf(const PagePart& part, const PageOptions& options);

struct PageActivity {
  std::string busy;  // What the page is busy with. Empty if it is idle.
  std::pair<int64_t, int64_t> activity;
};

absl::StatusOr<PageActivity> ReadActivity(Tab& tab, const PagePart& part, const Deadline& deadline);
// Returns the last activity snapshot. If its `busy` is not empty, the wait timed out.
absl::StatusOr<PageActivity> WaitUntilIdle(Tab& tab, const PagePart& part,
                                           const Deadline& deadline);
// Lists the work that WaitUntilIdle stopped waiting for.
std::vector<std::string> Unfinished(Tab& tab, const PageActivity& look);

// Waits until the page is idle or the deadline expires. Returns the work that is still unfinished.
absl::StatusOr<std::vector<std::string>> WaitForIdlePage(Tab& tab, const PagePart& part,
                                                         const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_IDLE_H_
