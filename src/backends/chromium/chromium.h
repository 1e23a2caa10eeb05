// Finding and starting the browser.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_CHROMIUM_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_CHROMIUM_H_

#include <atomic>
#include <memory>
#include <mutex>

#include "panecheck/web_options.h"
#include "src/backends/chromium/devtools.h"

namespace panecheck::internal {

// The time to start a browser or a tab depends on the machine, so page timeouts do not apply to it.
constexpr Millis kStartTimeout{60'000};

// Finds `program`. If it is empty, returns every browser on PATH, in the order to try them.
absl::StatusOr<std::vector<Path>> FindBrowsers(const Path& program);

// The options that PANECHECK_BROWSER and PANECHECK_SANDBOX stand for.
BrowserOptions BrowserFromEnvironment();

// A valid pattern is a host name or an IP address. "*.example.com" matches all subdomains.
absl::Status CheckHostPattern(const std::string& pattern);

// A headless browser with a profile of its own. May be used from several threads.
class Chromium {
 public:
  // If `hosts` is not empty, the browser can reach only those hosts.
  explicit Chromium(BrowserOptions options, std::vector<std::string> hosts = {})
      : options_(std::move(options)), hosts_(std::move(hosts)) {}
  ~Chromium() { End(); }

  // Starts the browser on first use, and restarts it if it has exited.
  absl::StatusOr<std::shared_ptr<DevTools>> Connect();
  // Stops the browser permanently.
  void End();
  bool ended() const { return ended_; }

  // The path of the browser that was started. Empty before the first start.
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
  std::atomic<bool> ended_ = false;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_CHROMIUM_H_
