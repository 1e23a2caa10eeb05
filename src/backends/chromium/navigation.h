// Loading a page.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_NAVIGATION_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_NAVIGATION_H_

#include "src/backends/chromium/tab.h"

namespace panecheck::internal {

// Loads `url`, even if the tab already shows it, and waits for the load. Retries up to three times
// if the server may be starting or overloaded. The timeout starts once the tab is open.
absl::Status Navigate(Tab& tab, const std::string& url, Millis timeout,
                      const Deadline& cancellation = Deadline(Millis::max()));

// Checks that `url` is allowed for a caller who must not read this machine's files.
absl::Status CheckWebUrl(const Chromium& chromium, const std::string& url);

// Fails if the current page could not be loaded, or has an HTTP error status.
absl::Status CheckDocument(Tab& tab);

// Returns true if neither the page's scripts nor its server have asked for the theme. Then only the
// CSS depends on the theme, so a theme change needs no reload.
bool OnlyStylesKnowTheme(Tab& tab);

// Clears a private tab's cookies and the site's storage, so that the next load is a first visit.
absl::Status ForgetSite(Tab& tab, const std::string& url);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_NAVIGATION_H_
