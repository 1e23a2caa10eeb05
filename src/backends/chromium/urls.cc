#include "src/backends/chromium/urls.h"

#include <re2/re2.h>

#include "src/base/percent.h"
#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {

namespace {

bool NamesASecretParameter(const std::string& name) {
  return NamesASecretMember(name) ||
         RE2::FullMatch(name, "(?i)(.*[-_])?(sig|signature|jwt|auth|pw|pwd|pass|session_?id)");
}

std::string UrlEncoded(std::string_view text, bool as_form) {
  return as_form ? ReplaceAll(PercentEncode(text, "*-._ "), " ", "+")
                 : PercentEncode(text, "*-._!~'()");
}

}  // namespace

std::string UrlBelow(std::string_view base, std::string_view url) {
  const Url given = ParseUrl(url);
  if (!given.scheme.empty()) return Trimmed(url);
  const Url top = ParseUrl(base);
  if (!given.host.empty()) return Cat(top.scheme, ":", Trimmed(url));
  const std::string start = Cat(top.scheme, "://", top.user, top.user.empty() ? "" : "@", top.host,
                                top.port.empty() ? "" : ":", top.port);
  if (given.path.empty()) return Cat(start, top.path, given.rest);
  const std::string folder = EndsWith(top.path, "/") ? top.path : top.path + "/";
  if (StartsWith(given.path + "/", folder)) return Cat(start, given.path, given.rest);
  return Cat(start, folder, given.path.substr(given.path[0] == '/' ? 1 : 0), given.rest);
}

std::string ShownUrl(std::string_view text) {
  constexpr size_t kLongestOther = 60;
  const Url url = ParseUrl(text);
  if (url.host.empty()) {
    const bool cut = url.scheme == "data" && text.size() > kLongestOther;
    return Redacted(cut ? Cat(text.substr(0, kLongestOther), "...") : text);
  }
  std::string rest;
  for (size_t at = 0; at < url.rest.size();) {
    const size_t end = std::min(url.rest.find_first_of("?&#;", at + 1), url.rest.size());
    const std::string part = url.rest.substr(at, end - at);
    const size_t equals = part.find('=');
    const bool secret =
        equals != std::string::npos && NamesASecretParameter(part.substr(1, equals - 1));
    rest += secret ? part.substr(0, equals) + "=[secret]" : Redacted(part);
    at = end;
  }
  return Cat(url.scheme, "://", url.host, url.port.empty() ? "" : ":", url.port, url.path, rest);
}

void AddUrlSecret(std::string_view secret) {
  AddSecret(secret);
  for (const bool as_form : {true, false}) AddSecret(UrlEncoded(secret, as_form));
}

bool MatchesGlob(std::string_view text, std::string_view glob) {
  const std::string pattern =
      ReplaceAll(ReplaceAll(RE2::QuoteMeta(std::string(glob)), R"(\*\*)", ".*"), R"(\*)", "[^/]*");
  return RE2::FullMatch(std::string(text), RE2(pattern, RE2::Quiet));
}

}  // namespace panecheck::internal
