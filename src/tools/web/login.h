// Logging in through a site's own form.

#ifndef PANECHECK_SRC_TOOLS_WEB_LOGIN_H_
#define PANECHECK_SRC_TOOLS_WEB_LOGIN_H_

#include "src/backends/chromium/tab.h"

namespace panecheck::internal::tools {

struct Login {
  std::string url;
  std::string email_selector;
  std::string password_selector;
  std::string submit_selector;
  std::string email;
  std::string password;
  std::string success_pattern;  // If empty, any page without the form counts as success.
  Millis timeout{10'000};

  bool SameAccount(const Login& other) const {
    return url == other.url && email == other.email && password == other.password;
  }
};

// Keeps the credentials of a call's `auth` out of all later messages. Call it before anything else.
void AddCredentialSecrets(const Json& auth);

// Expands each ${NAME}, which must be in `allowed`. Resolves a relative login_url against `base`.
absl::StatusOr<Login> ReadLogin(const Json& auth, const std::string& base,
                                const std::vector<std::string>& allowed);

// Whether the tab shows the form's fields and its button.
bool ShowsForm(Tab& tab, const Login& login);

// Fills in and submits the form, which the tab must already have loaded.
absl::Status SubmitLogin(const std::shared_ptr<Tab>& tab, const Login& login,
                         const Deadline& fields, const Deadline& cancellation);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_LOGIN_H_
