// What the web tools share: the browser, its tabs and logins, the store, and the limits.

#ifndef PANECHECK_SRC_TOOLS_WEB_WEB_CONTEXT_H_
#define PANECHECK_SRC_TOOLS_WEB_WEB_CONTEXT_H_

#include <deque>
#include <map>

#include "src/backends/chromium/capture.h"
#include "src/results/test_run.h"
#include "src/tools/web/artifact_store.h"
#include "src/tools/web/login.h"

namespace panecheck::internal::tools {

struct WebToolsOptions {
  BrowserOptions browser;
  Path artifacts;
  Path baselines;                  // The baseline folder of visual_check.
  std::vector<std::string> hosts;  // Empty allows any host.
  std::vector<std::string> variables;
  int archive_after_days = 30;
  int captures_per_minute = 600;
  Millis timeout{5000};  // A page gets three times as long to load.
  // The base URL of the comparison folders. Empty until they are served.
  std::shared_ptr<const std::string> reports_url = std::make_shared<const std::string>();
};

struct Viewport {
  Size size;
  std::string preset;  // Empty for a custom size.

  std::string name() const;
};

// "desktop", "mobile" or WxH.
absl::StatusOr<Viewport> ParseViewport(const std::string& text);

// A page to load, and how.
struct PageRequest {
  std::string url;
  Viewport viewport;
  Theme theme = Theme::kLight;
  PageOptions capture = {};  // Without the viewport and the theme.
  std::string wait_for = {};
  Millis wait_timeout{5000};
  bool is_shown = false;  // The tab already shows this page, in another theme.
};

// A login to a site, with a tab that keeps the site's cookies and storage.
struct Account {
  Login login;
  std::shared_ptr<Tab> tab;
  int64_t storage_serial = -1;  // The tab's storage serial at login, or -1.
};

class WebContext {
 public:
  explicit WebContext(WebToolsOptions options);

  const WebToolsOptions& options() const { return options_; }
  const std::shared_ptr<ArtifactStore>& store() const { return store_; }
  const Chromium& chromium() const { return *chromium_; }

  // Counts `count` captures against the rate limit, or refuses all of them.
  absl::Status AllowCaptures(size_t count);

  // Returns the account for `auth` if given, else the last login to the URL's site, else null.
  absl::StatusOr<Account*> AccountFor(const std::string& url, const Json& auth,
                                      const std::string& base);

  // Ensures `count` tabs for pages without a login. Each tab may be used by a different thread.
  void MakeWorkerTabs(size_t count);
  // Loads the page in the account's tab, and logs in if needed. Without an account, loads the page
  // in the tab of `worker`, with the site's data cleared.
  absl::StatusOr<std::shared_ptr<Tab>> Show(const PageRequest& request, Account* account,
                                            const Deadline& cancellation, size_t worker = 0);

  // The options for a run of visual_check. The first call claims a folder in the store's results.
  const RunOptions& run_options();

  std::string last_url;

 private:
  absl::Status Load(Tab& tab, const std::string& url, const Deadline& cancellation) const;
  absl::Status LogIn(Account& account, const Deadline& cancellation) const;
  absl::Status LoadAs(Account& account, const std::string& url, const Deadline& cancellation) const;
  std::shared_ptr<Tab> NewTab() const;

  const WebToolsOptions options_;
  const std::shared_ptr<ArtifactStore> store_;
  const std::shared_ptr<Chromium> chromium_;
  std::vector<std::shared_ptr<Tab>> worker_tabs_;
  std::map<std::string, Account> accounts_;  // By origin.
  std::deque<Clock::time_point> captures_;
  std::optional<RunOptions> run_options_;
};

// Fails if the page has navigated to a URL that the tools may not access.
absl::Status CheckStillOnTheWeb(Tab& tab);

// Returns a screenshot's warnings: truncation, unfinished waits, console errors, failed requests.
std::vector<std::string> WarningsOf(Tab& tab, const std::vector<std::string>& of_the_shot);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_WEB_CONTEXT_H_
