// Logging in through a site's own form.

#ifndef PANECHECK_TOOLS_WEB_LOGIN_H_
#define PANECHECK_TOOLS_WEB_LOGIN_H_

#include "src/backends/chromium/tab.h"

namespace panecheck::internal::tools {

struct Login {
  std::string url;
  std::string email_selector;
  std::string password_selector;
  std::string submit_selector;
  std::string email;
  std::string password;
  std::string success_pattern;  // If empty, any other page than the form's will do.
  Millis timeout{10'000};

  bool SameAccount(const Login& other) const {
    return url == other.url && email == other.email && password == other.password;
  }
};

// Keeps the credentials of a call's `auth` out of all later messages. Call it before anything else.
void AddCredentialSecrets(const Json& auth);

// Fills in each ${NAME}, of which only `allowed` ones are read. `base` is for a relative login_url.
absl::StatusOr<Login> ReadLogin(const Json& auth, const std::string& base,
                                const std::vector<std::string>& allowed);

// Whether the tab shows the form's fields and its button.
bool ShowsForm(Tab& tab, const Login& login);

// The tab has loaded the form.
absl::Status SubmitLogin(const std::shared_ptr<Tab>& tab, const Login& login,
                         const Deadline& fields, const Deadline& cancellation);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_TOOLS_WEB_LOGIN_H_
