// The parts of a URL.

#ifndef PANECHECK_SRC_BASE_URL_H_
#define PANECHECK_SRC_BASE_URL_H_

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

// Splits the text as a browser does, which takes a backslash for a slash.
Url ParseUrl(std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_URL_H_
