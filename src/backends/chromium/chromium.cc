#include "src/backends/chromium/chromium.h"

#include <re2/re2.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "src/base/linux/descriptors.h"
#include "src/base/text.h"
#include "src/driver/font_settings.h"

namespace panecheck::internal {
namespace {

constexpr std::array kProgramNames = {"chromium", "google-chrome-stable", "google-chrome",
                                      "chromium-browser", "chrome"};

constexpr std::array kArguments = {
    "--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-first-run",
    "--no-default-browser-check", "--password-store=basic", "--mute-audio",
    // A container's /dev/shm is too small for a long page.
    "--disable-dev-shm-usage",
    // Disable all network traffic and background work that the page does not cause.
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--disable-default-apps", "--disable-extensions", "--disable-breakpad", "--no-pings",
    "--disable-component-extensions-with-background-pages", "--disable-domain-reliability",
    "--disable-client-side-phishing-detection", "--disable-field-trial-config",
    "--metrics-recording-only",
    // Chromium still requests accounts and updates. It rejects port 1 before any DNS look-up. The
    // host is fake, because the accounts host gets its own process.
    "--gaia-url=http://nowhere.invalid:1",
    "--component-updater=url-source=http://nowhere.invalid:1",
    // Every tab runs as if it were in front.
    "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
    "--disable-hang-monitor", "--disable-back-forward-cache", "--allow-pre-commit-input",
    // With all of its frames in one process, a page's requests and timers can all be seen.
    "--disable-site-isolation-trials",
    // Make rendering deterministic. Policy 2 shows only the first frame of an animated image.
    "--disable-gpu", "--enable-unsafe-swiftshader", "--hide-scrollbars",
    "--force-color-profile=srgb", "--disable-lcd-text", "--disable-partial-raster",
    "--disable-checker-imaging", "--disable-smooth-scrolling", "--lang=en-US",
    "--blink-settings=imageAnimationPolicy=2,primaryHoverType=2,availableHoverTypes=2,"
    "primaryPointerType=4,availablePointerTypes=4"};

constexpr std::array kFeaturesOff = {
    "AutofillServerCommunication", "HttpsUpgrades", "MediaRouter", "NetworkTimeServiceQuerying",
    "OptimizationHints", "PaintHolding", "Translate", "IsolateSandboxedIframes",
    // These make a new compositor for each document, and start processes that no test needs.
    "RenderDocument", "SpareRendererForSitePerProcess", "InitialWebUI", "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup", "WebUIReloadButton"};

constexpr std::array kInherited = {"PATH",       "USER",       "LOGNAME",     "LD_LIBRARY_PATH",
                                   "http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY",
                                   "no_proxy",   "NO_PROXY"};

absl::StatusOr<Variables> EnvironmentIn(const Path& folder) {
  PC_RETURN_IF_ERROR(WriteFile(folder / "fonts.conf", FontSettings()));
  Variables variables = {{"HOME", folder},
                         {"TMPDIR", folder},
                         {"FONTCONFIG_FILE", folder / "fonts.conf"},
                         {"LANG", "C.UTF-8"},
                         {"TZ", "UTC"},
                         // Otherwise Chromium starts a D-Bus daemon or uses the machine's.
                         {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                         {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"}};
  for (const char* name : kInherited) {
    if (std::string value = GetVariable(name); !value.empty()) variables[name] = std::move(value);
  }
  return variables;
}

absl::Status AwaitStart(DevTools& browser, const Path& program) {
  const int mailbox = browser.NewMailbox();
  browser.Send(mailbox, "", "Browser.getVersion", nullptr);
  const absl::StatusOr<Json> reply = browser.Receive(mailbox, Deadline(kStartTimeout));
  browser.DropMailbox(mailbox);
  if (reply.ok() && !reply->is_null()) return absl::OkStatus();
  if (reply.ok()) {
    return Error(ErrorCode::kNotResponding,
                 Cat("The browser has not answered in ", FormatDuration(kStartTimeout), "."));
  }
  const std::string why = MessageOf(reply.status());
  return Error(ErrorCode::kProgramExited,
               Cat("The browser ", program.string(), " did not start. ", why),
               AsciiLower(why).find("sandbox") != std::string::npos
                   ? "Where the sandbox cannot work, as in many containers, and the pages are your "
                     "own, set PANECHECK_SANDBOX=off."
                   : "It must be Chromium or Chrome, and not a snap. PANECHECK_BROWSER names "
                     "another one.");
}

absl::Status BrowserIsGone() {
  return Error(ErrorCode::kProgramExited, "The page's Browser is gone.",
               {Hint::kCppOnly, "Keep the Browser as long as its pages are used."});
}

}  // namespace

absl::StatusOr<std::vector<Path>> FindBrowsers(const Path& program) {
  const std::string search_path = GetVariable("PATH");
  if (!program.empty()) {
    if (const std::optional<Path> found = FindProgram(program, search_path))
      return std::vector<Path>{*found};
    return Error(ErrorCode::kNotInstalled,
                 Cat("The browser ", Quote(program.string()), " is not a program on this machine."),
                 "Name Chromium or Chrome, or leave the setting out to use the one on PATH.");
  }
  std::vector<Path> programs;
  std::set<Path> files;
  for (const char* name : kProgramNames) {
    const std::optional<Path> found = FindProgram(name, search_path);
    if (found && files.insert(Resolved(*found)).second) programs.push_back(*found);
  }
  if (!programs.empty()) return programs;
  return Error(ErrorCode::kNotInstalled, "Neither Chromium nor Chrome is on PATH.",
               "Install one (sudo apt-get install chromium), or name it in PANECHECK_BROWSER.");
}

BrowserOptions BrowserFromEnvironment() {
  const std::string sandbox = AsciiLower(GetVariable("PANECHECK_SANDBOX"));
  return {GetVariable("PANECHECK_BROWSER"),
          sandbox != "off" && sandbox != "0" && sandbox != "false"};
}

absl::Status CheckHostPattern(const std::string& pattern) {
  if (RE2::FullMatch(pattern, R"((\*\.)?[a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:]+\])"))
    return absl::OkStatus();
  return Invalid(
      Cat(Quote(pattern), " is not a host such as localhost, 127.0.0.1 or *.example.com."),
      "Leave out the scheme, the port and the path.");
}

bool Chromium::MayReach(const std::string& host) const {
  return hosts_.empty() || std::any_of(hosts_.begin(), hosts_.end(), [&](const std::string& one) {
           return one[0] == '*' ? EndsWith(host, one.substr(1)) : host == one;
         });
}

std::vector<std::string> Chromium::Arguments(const Path& profile) const {
  std::vector<std::string> arguments(kArguments.begin(), kArguments.end());
  arguments.push_back("--user-data-dir=" + profile.string());
  if (geteuid() == 0 || !options_.sandbox.value_or(true)) arguments.emplace_back("--no-sandbox");
  if (!hosts_.empty()) {
    // The rules also apply to IP addresses, redirects, frames, workers and WebSockets.
    std::string rules = "--host-resolver-rules=MAP * ~NOTFOUND";
    for (const std::string& host : hosts_)
      rules += ", EXCLUDE " + ReplaceAll(ReplaceAll(host, "[", ""), "]", "");
    arguments.insert(
        arguments.end(),
        {rules, "--no-proxy-server", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"});
  }
  // Merge all --disable-features arguments, because Chromium uses only the last one.
  constexpr std::string_view kOff = "--disable-features=";
  std::vector<std::string> off(kFeaturesOff.begin(), kFeaturesOff.end());
  for (const std::string& argument : options_.arguments) {
    if (StartsWith(argument, kOff)) {
      off.push_back(argument.substr(kOff.size()));
    } else {
      arguments.push_back(argument);
    }
  }
  arguments.push_back(Cat(kOff, Join(off, ",")));
  return arguments;
}

absl::StatusOr<std::shared_ptr<DevTools>> Chromium::Start(const Path& program) const {
  PC_ASSIGN_OR_RETURN(auto folder, ScratchFolder::Create());
  PC_ASSIGN_OR_RETURN(auto sockets, MakeSocketPair());
  // Set a send timeout, so that a browser that stops reading cannot block this process.
  const timeval wait_limit = {30, 0};
  setsockopt(sockets.first.get(), SOL_SOCKET, SO_SNDTIMEO, &wait_limit, sizeof wait_limit);
  ProcessSpec spec;
  spec.command = Arguments(folder->path() / "profile");
  spec.command.insert(spec.command.begin(), program);
  PC_ASSIGN_OR_RETURN(spec.environment, EnvironmentIn(folder->path()));
  spec.working_folder = folder->path();
  spec.passed_fds = {sockets.second.get(), sockets.second.get()};
  spec.lease_fd = folder->lease_fd();
  PC_ASSIGN_OR_RETURN(auto process, Process::Start(spec));
  sockets.second.Reset();
  auto browser =
      std::make_shared<DevTools>(std::move(folder), std::move(process), std::move(sockets.first));
  PC_RETURN_IF_ERROR(AwaitStart(*browser, program));
  return browser;
}

// Tries each browser, because a system may allow only some browsers' sandboxes, and a snap never
// works. After a crash the same browser is restarted, because another would render differently.
absl::StatusOr<std::shared_ptr<DevTools>> Chromium::StartFirstThatWorks() {
  PC_ASSIGN_OR_RETURN(const std::vector<Path> programs,
                      FindBrowsers(program_.empty() ? options_.program : program_));
  absl::Status failure;
  for (const Path& program : programs) {
    absl::StatusOr<std::shared_ptr<DevTools>> browser = Start(program);
    if (browser.ok()) program_ = program;
    if (browser.ok() || CodeOf(browser.status()) != ErrorCode::kProgramExited) return browser;
    failure = failure.ok() ? browser.status() : Extend(failure, "\n" + MessageOf(browser.status()));
  }
  return failure;
}

Path Chromium::program() {
  const std::lock_guard lock(mutex_);
  return program_;
}

absl::StatusOr<std::shared_ptr<DevTools>> Chromium::Connect() {
  const std::lock_guard lock(mutex_);
  if (ended_) return BrowserIsGone();
  if (running_ == nullptr || !running_->alive()) {
    PC_ASSIGN_OR_RETURN(running_, StartFirstThatWorks());
  }
  return running_;
}

void Chromium::End() {
  const std::lock_guard lock(mutex_);
  ended_ = true;
  if (running_ != nullptr) running_->End(BrowserIsGone());
  running_.reset();
}

}  // namespace panecheck::internal
