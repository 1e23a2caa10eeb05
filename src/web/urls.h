// As much of URLs as messages and limits need. The browser has the last word on what one means.

#ifndef PANECHECK_WEB_URLS_H_
#define PANECHECK_WEB_URLS_H_

#include <string>
#include <string_view>

namespace panecheck::internal {

// The scheme and the host are in lower case. All are empty where the text has no such part.
struct Url {
  std::string scheme;
  std::string user;  // With any password.
  std::string host;
  std::string port;
  std::string path;
  std::string rest;  // From "?" or "#" on.

  bool is_web() const { return (scheme == "http" || scheme == "https") && !host.empty(); }
  std::string origin() const;
};

Url ParseUrl(std::string_view text);

// A full URL stays as it is. Anything else goes below `base`, also if it starts with a slash,
// unless it names the base's own path already.
std::string UrlBelow(std::string_view base, std::string_view url);

// Fit to be shown and stored: without a user, and without the values of secret parameters.
std::string ShownUrl(std::string_view text);

// KeepSecret, also for the ways in which a form or a script writes it into a URL.
void KeepSecretInUrls(std::string_view secret);

// `**` stands for anything, and `*` for anything but a slash.
bool MatchesGlob(std::string_view text, std::string_view glob);

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_URLS_H_
