#include "src/tools/web/web_context.h"

#include <re2/re2.h>

#include "src/backends/chromium/navigation.h"
#include "src/backends/chromium/page_elements.h"
#include "src/backends/chromium/urls.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/results/run_folder.h"

namespace panecheck::internal::tools {
namespace {

constexpr size_t kMostAccounts = 8;
constexpr size_t kTroublesListed = 3;
constexpr std::array<std::pair<const char*, Size>, 2> kPresets = {
    {{"desktop", {1280, 720}}, {"mobile", {375, 667}}}};

bool IsSamePage(const std::string& a, const std::string& b) {
  return ParseUrl(a).origin() == ParseUrl(b).origin() && ParseUrl(a).path == ParseUrl(b).path;
}

}  // namespace

std::string Viewport::name() const { return preset.empty() ? Cat(size) : preset; }

absl::StatusOr<Viewport> ParseViewport(const std::string& text) {
  const std::string lower = AsciiLower(Trimmed(text));
  for (const auto& [name, size] : kPresets) {
    if (lower == name) return Viewport{size, name};
  }
  PageOptions options;
  if (!RE2::FullMatch(lower, R"((\d{1,9}) *[x×] *(\d{1,9}))", &options.viewport.width,
                      &options.viewport.height)) {
    return Invalid(Cat("A viewport is desktop, mobile or a size such as 1024x768, not ",
                       Quote(text, 60), "."));
  }
  PC_RETURN_IF_ERROR(CheckPageOptions(options));
  return Viewport{options.viewport, ""};
}

WebContext::WebContext(WebToolsOptions options)
    : options_(std::move(options)),
      store_(std::make_shared<ArtifactStore>(options_.artifacts)),
      chromium_(std::make_shared<Chromium>(options_.browser, options_.hosts)) {
  MakeWorkerTabs(1);
}

const RunOptions& WebContext::run_options() {
  if (run_options_) return *run_options_;
  const Path results = store_->folder() / "results";
  const Path baselines = Resolved(options_.baselines);
  RunOptions& run = run_options_.emplace(
      RunOptions{ClaimRunFolder(results, {"", EncodeHex(RandomBytes(8))}, std::nullopt),
                 {"visual_check", "", ""},
                 baselines});
  run.program.given_baselines = baselines.string();
  run.accept_command = Cat("panecheck accept ", ShellWord(results.string()), " --baselines ",
                           ShellWord(baselines.string()));
  return run;
}

absl::Status WebContext::AllowCaptures(size_t count) {
  constexpr std::chrono::minutes kMinute{1};
  const Clock::time_point now = Clock::now();
  while (!captures_.empty() && now - captures_.front() >= kMinute) captures_.pop_front();
  const auto limit = static_cast<size_t>(options_.captures_per_minute);
  if (captures_.size() + count <= limit) {
    captures_.insert(captures_.end(), count, now);
    return absl::OkStatus();
  }
  const std::string rule =
      Cat("At most ", Plural(options_.captures_per_minute, "capture"), " a minute may be taken");
  if (count > limit) {
    return Error(ErrorCode::kLimitReached, Cat(rule, ", and this call needs ", count, "."),
                 "Ask for fewer. The user can raise the limit with --captures-per-minute.");
  }
  const auto wait = captures_[captures_.size() + count - limit - 1] + kMinute - now;
  return Error(ErrorCode::kLimitReached, rule + ".",
               Cat("Try again in ", std::chrono::ceil<std::chrono::seconds>(wait).count(), " s."));
}

std::shared_ptr<Tab> WebContext::NewTab() const {
  return std::make_shared<Tab>(chromium_, PageOptions(), Tab::Storage::kPrivate);
}

void WebContext::MakeWorkerTabs(size_t count) {
  while (worker_tabs_.size() < count) worker_tabs_.push_back(NewTab());
}

absl::StatusOr<Account*> WebContext::AccountFor(const std::string& url, const Json& auth,
                                                const std::string& base) {
  const std::string origin = ParseUrl(url).origin();
  const auto known = accounts_.find(origin);
  if (auth.is_null())
    return known == accounts_.end() || known->second.storage_serial < 0 ? nullptr : &known->second;
  PC_ASSIGN_OR_RETURN(Login login, ReadLogin(auth, base, options_.variables));
  PC_RETURN_IF_ERROR(CheckWebUrl(*chromium_, login.url));
  if (known == accounts_.end() && accounts_.size() == kMostAccounts)
    accounts_.erase(accounts_.begin());
  Account& account = accounts_[origin];
  if (account.tab == nullptr || !account.login.SameAccount(login)) account = {{}, NewTab()};
  account.login = std::move(login);
  return &account;
}

absl::Status WebContext::Load(Tab& tab, const std::string& url,
                              const Deadline& cancellation) const {
  return Navigate(tab, url, 3 * options_.timeout, cancellation);
}

absl::Status WebContext::LogIn(Account& account, const Deadline& cancellation) const {
  account.storage_serial = -1;
  // Clear the site's data, because a partly logged-in site would not show its login form.
  PC_RETURN_IF_ERROR(ForgetSite(*account.tab, account.login.url));
  absl::Status status = Load(*account.tab, account.login.url, cancellation);
  if (status.ok())
    status = SubmitLogin(account.tab, account.login, cancellation.AtMost(options_.timeout),
                         cancellation);
  if (status.ok()) {
    account.storage_serial = account.tab->storage_serial();
    return status;
  }
  const ErrorCode code = IsTransient(status) ? ErrorCode::kLoginFailed : CodeOf(status);
  return Error(code, "The login failed. " + account.tab->secrets().Masked(MessageOf(status)));
}

absl::Status WebContext::LoadAs(Account& account, const std::string& url,
                                const Deadline& cancellation) const {
  Tab& tab = *account.tab;
  PC_RETURN_IF_ERROR(tab.Prepare());
  for (bool fresh = account.storage_serial != tab.storage_serial();; fresh = true) {
    if (fresh) PC_RETURN_IF_ERROR(LogIn(account, cancellation));
    absl::Status loaded = Load(tab, url, cancellation);
    // Wait until the page is idle, because a script may redirect a logged-out user to the form.
    if (loaded.ok()) loaded = WaitForScripts(tab, cancellation.AtMost(kMinimumTimeout));
    const PageLog::Document& document = tab.log().document();
    const bool shows_form = loaded.ok() && ShowsForm(tab, account.login);
    const bool at_form = (shows_form || IsSamePage(document.url, account.login.url)) &&
                         !IsSamePage(url, account.login.url);
    if (!at_form && document.status != 401) return loaded;
    if (!fresh) continue;
    // If the requested page has loaded, the fields are its own, as on a change-password page.
    if (loaded.ok() && IsSamePage(document.url, url)) return loaded;
    return !loaded.ok()
               ? loaded
               : Error(ErrorCode::kLoginFailed,
                       Cat("Right after the login, ", ShownUrl(url), " leads back to the form."));
  }
}

absl::StatusOr<std::shared_ptr<Tab>> WebContext::Show(const PageRequest& request, Account* account,
                                                      const Deadline& cancellation, size_t worker) {
  PC_RETURN_IF_ERROR(CheckWebUrl(*chromium_, request.url));
  const std::shared_ptr<Tab> tab = account != nullptr ? account->tab : worker_tabs_.at(worker);
  PageOptions page = request.capture;
  page.viewport = request.viewport.size;
  page.theme = request.theme;
  const bool loads = !request.is_shown || !OnlyStylesKnowTheme(*tab);
  PC_RETURN_IF_ERROR(tab->SetOptions(page));
  if (loads && account != nullptr) {
    PC_RETURN_IF_ERROR(LoadAs(*account, request.url, cancellation));
  } else if (loads) {
    PC_RETURN_IF_ERROR(ForgetSite(*tab, request.url));
    PC_RETURN_IF_ERROR(Load(*tab, request.url, cancellation));
  }
  if (!request.wait_for.empty())
    PC_RETURN_IF_ERROR(AwaitCss(*tab, request.wait_for, cancellation.AtMost(request.wait_timeout)));
  return tab;
}

absl::Status CheckStillOnTheWeb(Tab& tab) {
  PC_RETURN_IF_ERROR(CheckDocument(tab));
  const std::string& url = tab.log().document().url;
  if (ParseUrl(url).is_web()) return absl::OkStatus();
  return Error(ErrorCode::kNotAllowed,
               Cat("The page went on to ", Quote(ShownUrl(url)), ", which is not http or https."));
}

std::vector<std::string> WarningsOf(Tab& tab, const std::vector<std::string>& of_the_shot) {
  std::vector<std::string> warnings = of_the_shot;
  for (const auto& [what, lines] : {std::pair("Console error: ", &tab.log().console_errors()),
                                    std::pair("Failed request: ", &tab.log().failed_requests())}) {
    for (size_t i = 0; i < std::min(lines->size(), kTroublesListed); ++i)
      warnings.push_back(what + Redacted(tab.secrets().Masked((*lines)[i])));
  }
  return warnings;
}

}  // namespace panecheck::internal::tools
