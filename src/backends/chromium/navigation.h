// Loading a page.

#ifndef PANECHECK_WEB_NAVIGATION_H_
#define PANECHECK_WEB_NAVIGATION_H_

#include "src/backends/chromium/tab.h"

namespace panecheck::internal {

// Loads it anew, also if the tab is there already, and returns when it has loaded. A failure that
// may be the server's start or overload is retried three times. The time starts once the tab is
// open.
absl::Status Navigate(Tab& tab, const std::string& url, Millis timeout,
                      const Deadline& cancellation = Deadline(Millis::max()));

// Whether the browser may be sent there by someone who is not trusted with this machine's files.
absl::Status CheckWebUrl(const Chromium& chromium, const std::string& url);

// Fails if the tab has come to a page that could not be loaded, or that its server calls an error.
absl::Status CheckDocument(Tab& tab);

// Whether neither the page's scripts nor its server have asked for the theme. Then only its styles
// depend on it, and they follow a new one without a load.
bool OnlyStylesKnowTheme(Tab& tab);

// Empties a private tab's cookies and what the site has stored, so that it sees a first visit.
absl::Status ForgetSite(Tab& tab, const std::string& url);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_NAVIGATION_H_
