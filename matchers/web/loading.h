#ifndef PANECHECK_MATCHERS_WEB_LOADING_H_
#define PANECHECK_MATCHERS_WEB_LOADING_H_

#include "matchers/core/perform.h"
#include "src/backends/chromium/navigation.h"
#include "src/backends/chromium/page_surface.h"
#include "src/backends/chromium/urls.h"

namespace panecheck::internal {

// Navigates as an action of the running test, and returns whether that succeeded.
inline bool Load(const std::shared_ptr<PageSurface>& page, const char* verb, const std::string& url,
                 Timeout timeout, SourceLocation where) {
  if (!timeout && page != nullptr) timeout = page->tab().options().timeout;
  return Perform({{verb, {Verbatim(ShownUrl(url))}}, where}, [&](const Deadline&) {
    return page == nullptr ? EmptyHandle("Page")
                           : Navigate(page->tab(), url, LaunchTimeout(timeout));
  });
}

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_WEB_LOADING_H_
