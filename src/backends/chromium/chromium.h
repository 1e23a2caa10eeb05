// Finding and starting the browser.

#ifndef PANECHECK_WEB_CHROMIUM_H_
#define PANECHECK_WEB_CHROMIUM_H_

#include <memory>
#include <mutex>

#include "panecheck/web_options.h"
#include "src/backends/chromium/devtools.h"

namespace panecheck::internal {

// Starting a browser or a tab takes as long as the machine makes it, whatever a page is allowed.
constexpr Millis kStartTimeout{60'000};

// The named program. If `program` is empty, each browser on PATH, in the order to try them.
absl::StatusOr<std::vector<Path>> FindBrowsers(const Path& program);

// The options that PANECHECK_BROWSER and PANECHECK_SANDBOX stand for.
BrowserOptions BrowserFromEnvironment();

// A name or an address; "*.example.com" stands for all below it.
absl::Status CheckHostPattern(const std::string& pattern);

// A headless browser with a profile of its own. May be used from several threads.
class Chromium {
 public:
  // If there are `hosts`, no other name or address can be reached.
  explicit Chromium(BrowserOptions options, std::vector<std::string> hosts = {})
      : options_(std::move(options)), hosts_(std::move(hosts)) {}
  ~Chromium() { End(); }

  // Starts it on first use, and anew once it has ended.
  absl::StatusOr<std::shared_ptr<DevTools>> Connect();
  // For good.
  void End();

  // The program that has started. Empty until one has.
  Path program();

  bool MayReach(const std::string& host) const;
  const std::vector<std::string>& hosts() const { return hosts_; }

 private:
  absl::StatusOr<std::shared_ptr<DevTools>> Start(const Path& program) const;
  absl::StatusOr<std::shared_ptr<DevTools>> StartFirstThatWorks();
  std::vector<std::string> Arguments(const Path& profile) const;

  const BrowserOptions options_;
  const std::vector<std::string> hosts_;
  std::mutex mutex_;
  Path program_;
  std::shared_ptr<DevTools> running_;
  bool ended_ = false;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_CHROMIUM_H_
