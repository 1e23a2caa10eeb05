// As much of URLs as messages and limits need. The browser has the last word on what one means.

#ifndef PANECHECK_WEB_URLS_H_
#define PANECHECK_WEB_URLS_H_

#include <string>
#include <string_view>
#include "src/base/url.h"

namespace panecheck::internal {

// A full URL stays as it is. Anything else goes below `base`, also if it starts with a slash,
// unless it names the base's own path already.
std::string UrlBelow(std::string_view base, std::string_view url);

// Fit to be shown and stored: without a user, and without the values of secret parameters.
std::string ShownUrl(std::string_view text);

// AddSecret, also for the ways in which a form or a script writes it into a URL.
void AddUrlSecret(std::string_view secret);

// `**` stands for anything, and `*` for anything but a slash.
bool MatchesGlob(std::string_view text, std::string_view glob);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_URLS_H_
