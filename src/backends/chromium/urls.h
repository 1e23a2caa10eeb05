// The URL handling that messages and limits need. The browser decides what a URL really means.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_URLS_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_URLS_H_

#include <string>
#include <string_view>
#include "src/base/url.h"

namespace panecheck::internal {

// Returns an absolute URL unchanged. Appends any other URL to `base`, even if it starts with a
// slash. The path of `base` is not repeated if `url` already starts with it.
std::string UrlBelow(std::string_view base, std::string_view url);

// Returns the URL without user info or secret parameter values, safe to display and store.
std::string ShownUrl(std::string_view text);

// Calls AddSecret for the secret and for its URL encodings, as forms and scripts write them.
void AddUrlSecret(std::string_view secret);

// `**` stands for anything, and `*` for anything but a slash.
bool MatchesGlob(std::string_view text, std::string_view glob);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_URLS_H_
