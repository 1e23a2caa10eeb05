// Bringing a page to rest, with scripts/steady.js and what the tab knows of its requests.

#ifndef PANECHECK_WEB_REST_H_
#define PANECHECK_WEB_REST_H_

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
  std::string busy;  // With what; or nothing.
  std::pair<int64_t, int64_t> activity;
};

absl::StatusOr<PageActivity> LookAt(Tab& tab, const PagePart& part, const Deadline& deadline);
// The last look; if it is busy, the wait was in vain.
absl::StatusOr<PageActivity> WaitUntilIdle(Tab& tab, const PagePart& part,
                                           const Deadline& deadline);
// What such a wait has given up on.
std::vector<std::string> Unfinished(Tab& tab, const PageActivity& look);

// Waits until the page is at rest, but not beyond the deadline. Returns what kept it busy then.
absl::StatusOr<std::vector<std::string>> WaitForIdlePage(Tab& tab, const PagePart& part,
                                                         const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_REST_H_
