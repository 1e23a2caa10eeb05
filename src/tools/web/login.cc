#include "src/tools/web/login.h"

#include <re2/re2.h>

#include "src/backends/chromium/navigation.h"
#include "src/backends/chromium/page_elements.h"
#include "src/backends/chromium/page_surface.h"
#include "src/backends/chromium/urls.h"
#include "src/base/text.h"
#include "src/driver/actions.h"

namespace panecheck::internal::tools {
namespace {

absl::StatusOr<std::string> Expanded(const std::string& text,
                                     const std::vector<std::string>& allowed) {
  static const RE2* const kUpToName = new RE2(R"((?s)(.*?)\$\{([A-Za-z_]\w*)\})", RE2::Latin1);
  std::string result;
  re2::StringPiece rest = text;
  for (std::string before, name; RE2::Consume(&rest, *kUpToName, &before, &name);) {
    if (std::count(allowed.begin(), allowed.end(), name) == 0) {
      return Error(ErrorCode::kNotAllowed, Cat("The variable ", name, " may not be read."),
                   "The user can allow it with --allow-env " + name);
    }
    const std::string value = GetVariable(name);
    if (value.empty()) return Invalid(Cat("The variable ", name, " is not set."));
    // Do not redact a URL: its parts are not secret, and messages would be unreadable without them.
    if (!ParseUrl(value).is_web()) AddUrlSecret(value);
    result += before + value;
  }
  return result.append(rest.data(), rest.size());
}

BoundSelector ByCss(const std::shared_ptr<Surface>& page, const std::string& css) {
  return {page, {{SelectorStep::kCss, {std::nullopt, css}}}};
}

}  // namespace

void AddCredentialSecrets(const Json& auth) {
  if (auth.is_string()) AddUrlSecret(StringOf(auth));
  const Json parsed = auth.is_string() ? ParseJson(StringOf(auth)).value_or(nullptr) : auth;
  for (const char* name : {"email", "password"}) {
    const Json& value = At(parsed, name);
    const std::string text = value.is_string() ? StringOf(value) : DumpLine(value);
    if (!value.is_null() && text.find("${") == std::string::npos) AddUrlSecret(text);
  }
}

absl::StatusOr<Login> ReadLogin(const Json& auth, const std::string& base,
                                const std::vector<std::string>& allowed) {
  Login login;
  for (const auto& [name, field] :
       {std::pair("login_url", &login.url), std::pair("email_selector", &login.email_selector),
        std::pair("password_selector", &login.password_selector),
        std::pair("submit_selector", &login.submit_selector), std::pair("email", &login.email),
        std::pair("password", &login.password),
        std::pair("success_url_pattern", &login.success_pattern)}) {
    PC_ASSIGN_OR_RETURN(*field, Expanded(StringOf(At(auth, name)), allowed));
  }
  login.url = UrlBelow(base, login.url);
  login.timeout = Millis(IntegerOf(At(auth, "success_timeout")).value_or(login.timeout.count()));
  return login;
}

bool ShowsForm(Tab& tab, const Login& login) {
  const auto shows = [&](const std::string& css) {
    return AwaitCss(tab, css, Deadline(Millis(0))).ok();
  };
  return shows(login.password_selector) && shows(login.email_selector) &&
         shows(login.submit_selector);
}

absl::Status SubmitLogin(const std::shared_ptr<Tab>& tab, const Login& login,
                         const Deadline& fields, const Deadline& cancellation) {
  const auto page = std::make_shared<PageSurface>(tab, [](const std::string&) {});
  // Wait for the page's scripts, or the form could be submitted before its handlers are attached.
  PC_RETURN_IF_ERROR(WaitForScripts(*tab, fields.AtMost(kMinimumTimeout)));
  PC_RETURN_IF_ERROR(AwaitCss(*tab, login.email_selector, fields));
  const Url form = ParseUrl(tab->log().document().url);
  PC_RETURN_IF_ERROR(
      TypeInto(ByCss(page, login.email_selector), {login.email, true, true}, fields).status());
  PC_RETURN_IF_ERROR(
      TypeInto(ByCss(page, login.password_selector), {login.password, true, true}, fields)
          .status());
  PC_RETURN_IF_ERROR(ClickElement(ByCss(page, login.submit_selector), {}, {}, fields));
  const PageLog::Document& document = tab->log().document();
  const auto fits = [&] {
    const std::string& glob = login.success_pattern;
    return glob.empty() || MatchesGlob(document.url, glob) ||
           MatchesGlob(ParseUrl(document.url).path, glob);
  };
  // Do not trust the pattern at the form's own path: "**/home**" also matches /login?next=/home.
  const auto arrived = [&] {
    const Url url = ParseUrl(document.url);
    const bool by_url =
        !login.success_pattern.empty() && (url.origin() != form.origin() || url.path != form.path);
    return document.parsed && document.status < 400 && fits() &&
           (by_url || !ShowsForm(*tab, login));
  };
  const Deadline deadline = cancellation.AtMost(login.timeout);
  const absl::Status status = Retry(*tab, deadline, [&](bool) {
    PC_RETURN_IF_ERROR(tab->AwaitEvents([] { return true; }, deadline).status());
    // Wait until the page is idle and check again. The next page may still have to store the token,
    // and a form may be hidden only while its request is pending.
    if (arrived()) PC_RETURN_IF_ERROR(WaitForScripts(*tab, cancellation.AtMost(kMinimumTimeout)));
    return arrived() ? absl::OkStatus() : Error(ErrorCode::kTimeout, "");
  });
  if (!IsTransient(status)) return status;
  return Error(ErrorCode::kLoginFailed,
               Cat("After the form was sent, the browser is at ", ShownUrl(document.url),
                   document.status >= 400 ? Cat(" (HTTP ", document.status, ")") : "",
                   !fits()                 ? Cat(", and not at ", Quote(login.success_pattern))
                   : document.status < 400 ? ", and still shows the form"
                                           : "",
                   " (", deadline.Waited(), ")."));
}

}  // namespace panecheck::internal::tools
