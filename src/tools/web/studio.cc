#include "src/tools/web/studio.h"

#include <re2/re2.h>

#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/web/navigation.h"
#include "src/web/page_elements.h"
#include "src/web/urls.h"

namespace panecheck::internal::web_tools {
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

Studio::Studio(StudioOptions options)
    : options_(std::move(options)),
      store_(std::make_shared<ArtifactStore>(options_.artifacts)),
      chromium_(std::make_shared<Chromium>(options_.browser, options_.hosts)) {
  MakeLanes(1);
}

absl::Status Studio::AllowCaptures(size_t count) {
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

std::shared_ptr<Tab> Studio::NewTab() const {
  return std::make_shared<Tab>(chromium_, PageOptions(), Tab::Storage::kPrivate);
}

void Studio::MakeLanes(size_t count) {
  while (lanes_.size() < count) lanes_.push_back(NewTab());
}

absl::StatusOr<Account*> Studio::AccountFor(const std::string& url, const Record& auth,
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

absl::Status Studio::Load(Tab& tab, const std::string& url, const Deadline& cancellation) const {
  return Navigate(tab, url, 3 * options_.timeout, cancellation);
}

absl::Status Studio::LogIn(Account& account, const Deadline& cancellation) const {
  account.storage_serial = -1;
  // Else a site that still half knows us would not show its form.
  PC_RETURN_IF_ERROR(ForgetSite(*account.tab, account.login.url));
  absl::Status status = Load(*account.tab, account.login.url, cancellation);
  if (status.ok())
    status = SubmitLogin(account.tab, account.login, cancellation.AtMost(options_.timeout),
                         cancellation);
  if (status.ok()) {
    account.storage_serial = account.tab->storage_serial();
    return status;
  }
  const ErrorCode code = MayPass(status) ? ErrorCode::kLoginFailed : CodeOf(status);
  return Error(code, "The login failed. " + account.tab->secrets().Dotted(MessageOf(status)));
}

absl::Status Studio::LoadAs(Account& account, const std::string& url,
                            const Deadline& cancellation) const {
  Tab& tab = *account.tab;
  PC_RETURN_IF_ERROR(tab.Prepare());
  for (bool fresh = account.storage_serial != tab.storage_serial();; fresh = true) {
    if (fresh) PC_RETURN_IF_ERROR(LogIn(account, cancellation));
    absl::Status loaded = Load(tab, url, cancellation);
    // A script may be what sends a stranger to the form.
    if (loaded.ok())
      loaded =
          SettlePage(tab, {PagePart::kViewport}, cancellation.AtMost(kShortestPatience)).status();
    const PageLog::Document& document = tab.log().document();
    const bool shows_form = loaded.ok() && ShowsForm(tab, account.login);
    const bool at_form = (shows_form || IsSamePage(document.url, account.login.url)) &&
                         !IsSamePage(url, account.login.url);
    if (!at_form && document.status != 401) return loaded;
    if (!fresh) continue;
    // Then the fields are the page's own, as on one that changes a password.
    if (loaded.ok() && IsSamePage(document.url, url)) return loaded;
    return !loaded.ok()
               ? loaded
               : Error(ErrorCode::kLoginFailed,
                       Cat("Right after the login, ", ShownUrl(url), " leads back to the form."));
  }
}

absl::StatusOr<std::shared_ptr<Tab>> Studio::Show(const Visit& visit, Account* account,
                                                  const Deadline& cancellation, size_t lane) {
  PC_RETURN_IF_ERROR(CheckWebUrl(*chromium_, visit.url));
  const std::shared_ptr<Tab> tab = account != nullptr ? account->tab : lanes_.at(lane);
  PageOptions page;
  page.viewport = visit.viewport.size;
  page.theme = visit.theme;
  page.max_height = visit.max_height;
  const bool loads = !visit.is_shown || !OnlyStylesKnowTheme(*tab);
  PC_RETURN_IF_ERROR(tab->SetOptions(page));
  if (loads && account != nullptr) {
    PC_RETURN_IF_ERROR(LoadAs(*account, visit.url, cancellation));
  } else if (loads) {
    PC_RETURN_IF_ERROR(ForgetSite(*tab, visit.url));
    PC_RETURN_IF_ERROR(Load(*tab, visit.url, cancellation));
  }
  if (!visit.wait_for.empty())
    PC_RETURN_IF_ERROR(AwaitCss(*tab, visit.wait_for, cancellation.AtMost(visit.wait_timeout)));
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
      warnings.push_back(what + Concealed(tab.secrets().Dotted((*lines)[i])));
  }
  return warnings;
}

}  // namespace panecheck::internal::web_tools
