// The parts of a URL.

#ifndef PANECHECK_SRC_BASE_URL_H_
#define PANECHECK_SRC_BASE_URL_H_

#include <string>
#include <string_view>

namespace panecheck::internal {

// The scheme and the host are in lower case. A part that the URL does not have is empty.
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

// Parses `text` as a browser does, so a backslash counts as a slash.
Url ParseUrl(std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_URL_H_
