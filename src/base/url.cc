#include "src/base/url.h"

#include <re2/re2.h>
#include "src/base/text.h"

namespace panecheck::internal {

std::string Url::origin() const {
  const bool usual = port.empty() || port == (scheme == "https" ? "443" : "80");
  return Cat(scheme, "://", host, usual ? "" : ":" + port);
}

Url ParseUrl(std::string_view text) {
  static const RE2* const kParts =
      new RE2(R"((?s)(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?://(?:([^/\\?#]*)@)?(\[[^\]]*\]|[^/\\?#:]*))"
              R"((?::([^/\\?#]*))?)?([^?#]*)(.*))",
              RE2::Latin1);
  Url url;
  RE2::FullMatch(Trimmed(text), *kParts, &url.scheme, &url.user, &url.host, &url.port, &url.path,
                 &url.rest);
  url.scheme = AsciiLower(url.scheme);
  url.host = AsciiLower(url.host);
  return url;
}

}  // namespace panecheck::internal
