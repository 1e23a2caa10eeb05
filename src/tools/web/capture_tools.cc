// screenshot_capture and screenshot_checkpoint.

#include <atomic>
#include <set>

#include "src/base/parallel.h"
#include "src/base/piped_process.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/image/png.h"
#include "src/tools/picture.h"
#include "src/tools/web/web_tool.h"
#include "src/web/navigation.h"
#include "src/web/urls.h"

namespace panecheck::internal::web_tools {
namespace {

constexpr int kLongestWaitMs = 600'000;
constexpr size_t kMostLanes = 4;

Record AuthSchema() {
  return ObjectSchema(
      "Logs in first, once for all later captures of the site. A value may be ${NAME}, from the "
      "environment",
      {{"login_url", TextSchema("May be relative"), true},
       {"email_selector", TextSchema(""), true},
       {"password_selector", TextSchema(""), true},
       {"submit_selector", TextSchema(""), true},
       {"email", TextSchema(""), true},
       {"password", TextSchema(""), true},
       {"success_url_pattern", TextSchema("A glob such as **/home**")},
       {"success_timeout", IntegerSchema("In ms", 0, kLongestWaitMs, 10'000)}});
}

Theme ThemeNamed(const Record& name) { return name == "dark" ? Theme::kDark : Theme::kLight; }

// It has come from the browser, so its header can be believed.
Size SizeOfPng(const std::string& png) {
  const auto number = [&](size_t at) {
    int value = 0;
    for (size_t i = at; i < at + 4 && i < png.size(); ++i)
      value = value * 256 + static_cast<unsigned char>(png[i]);
    return value;
  };
  return {number(16), number(20)};
}

// Writes the picture, and gives the artifact its metadata.
absl::Status TakeCapture(Studio& studio, const Visit& visit, bool full_page, Account* account,
                         const Deadline& cancellation, size_t lane, Artifact& artifact) {
  PC_ASSIGN_OR_RETURN(const std::shared_ptr<Tab> tab,
                      studio.Show(visit, account, cancellation, lane));
  PC_ASSIGN_OR_RETURN(const PageShot shot,
                      ShootPage(*tab, {full_page ? PagePart::kFullPage : PagePart::kViewport},
                                cancellation.AtMost(visit.wait_timeout)));
  PC_RETURN_IF_ERROR(CheckStillOnTheWeb(*tab));
  Record viewport = SizeJson(visit.viewport.size);
  viewport["preset"] = visit.viewport.preset.empty() ? Record() : Record(visit.viewport.preset);
  artifact.data = {{"url", ShownUrl(visit.url)},
                   {"viewport", viewport},
                   {"theme", visit.theme == Theme::kDark ? "dark" : "light"},
                   {"full_page", full_page},
                   {"dimensions", SizeJson(SizeOfPng(shot.png))},
                   {"captured_at", artifact.created},
                   {"authenticated", account != nullptr}};
  const std::string final_url = ShownUrl(tab->log().document().url);
  if (final_url != ShownUrl(visit.url) && final_url != ShownUrl(visit.url) + "/")
    artifact.data["final_url"] = final_url;
  if (shot.uncut_height > 0)
    artifact.data.update({{"truncated", true}, {"page_height", shot.uncut_height}});
  if (const auto warnings = WarningsOf(*tab, shot.Warnings(tab->options())); !warnings.empty())
    artifact.data["warnings"] = warnings;
  return WriteFile(studio.store()->FileOf(artifact), shot.png, Durability::kStored);
}

absl::StatusOr<Content> PictureForAModel(const Path& file) {
  constexpr double kLongestSide = 2000;
  PC_ASSIGN_OR_RETURN(Image image, ReadPngFile(file));
  const double factor = kLongestSide / std::max(image.width(), image.height());
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(side * factor)); };
  if (factor < 1) image = tools::ScaledDown(image, {scaled(image.width()), scaled(image.height())});
  return Content{"image", "", EncodePng(image, PngEffort::kQuick), "image/png"};
}

absl::Status RunCapture(Call& call) {
  Studio& studio = call.studio;
  PC_ASSIGN_OR_RETURN(const Viewport viewport, ParseViewport(call.Text("viewport")));
  const Visit visit = {Trimmed(call.Text("url")), viewport,
                       ThemeNamed(call["theme"]), call.Number("max_height"),
                       call.Text("wait_for"),     Millis(call.Number("wait_timeout"))};
  PC_RETURN_IF_ERROR(CheckWebUrl(studio.chromium(), visit.url));
  PC_ASSIGN_OR_RETURN(Account * account,
                      studio.AccountFor(visit.url, call["auth"], ParseUrl(visit.url).origin()));
  PC_RETURN_IF_ERROR(studio.store()->Prepare());
  PC_RETURN_IF_ERROR(studio.AllowCaptures(1));
  Artifact artifact = NewArtifact("capture", call.Text("name"), call.Text("session_id"));
  PC_RETURN_IF_ERROR(TakeCapture(studio, visit, call["full_page"] == true, account,
                                 call.context.deadline, 0, artifact));
  PC_RETURN_IF_ERROR(studio.store()->Add({artifact}));
  studio.last_url = visit.url;
  const Path file = studio.store()->FileOf(artifact);
  call.result = {{"artifact_id", artifact.id},
                 {"file_path", file.string()},
                 {"uri", artifact.uri()},
                 {"metadata", artifact.data}};
  if (call["include_image"] != true) return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(call.pictures.emplace_back(), PictureForAModel(file));
  return absl::OkStatus();
}

// ---- Checkpoints ----

struct Job {
  Visit visit;
  Account* account = nullptr;
  Artifact artifact;
  absl::Status status = Error(ErrorCode::kCancelled, "The call was cancelled.");
};

absl::Status RefuseTwice(std::set<std::string>& seen, const char* what, const std::string& name) {
  if (seen.insert(Cat(what, name)).second) return absl::OkStatus();
  return Error(ErrorCode::kInvalidArgument,
               Cat("The ", what, " ", Quote(name), " is there twice."));
}

absl::StatusOr<std::vector<Job>> PlanJobs(const Call& call, const Artifact& checkpoint) {
  const std::string& base = call.Text("base_url");
  PC_RETURN_IF_ERROR(CheckWebUrl(call.studio.chromium(), base));
  std::set<std::string> seen;
  std::vector<Viewport> viewports;
  for (const Record& text : call["viewports"]) {
    PC_ASSIGN_OR_RETURN(viewports.emplace_back(), ParseViewport(StringOf(text)));
    PC_RETURN_IF_ERROR(RefuseTwice(seen, "viewport", Cat(viewports.back().size)));
  }
  for (const Record& theme : call["themes"])
    PC_RETURN_IF_ERROR(RefuseTwice(seen, "theme", StringOf(theme)));
  PC_RETURN_IF_ERROR(call.studio.store()->Prepare());
  PC_ASSIGN_OR_RETURN(Account * account, call.studio.AccountFor(base, call["auth"], base));
  PC_RETURN_IF_ERROR(
      call.studio.AllowCaptures(call["urls"].size() * viewports.size() * call["themes"].size()));
  std::vector<Job> jobs;
  for (const Record& page : call["urls"]) {
    const std::string& url = StringOf(page["url"]);
    const std::string name = page.contains("name") ? StringOf(page["name"]) : ShownUrl(url);
    PC_RETURN_IF_ERROR(RefuseTwice(seen, "page", name));
    const bool logs_in = At(page, "requires_auth") == true;
    if (logs_in && account == nullptr)
      return Error(ErrorCode::kInvalidArgument,
                   Cat("The page ", Quote(name), " has requires_auth, and the call has no auth."));
    for (const Viewport& viewport : viewports) {
      for (const Record& theme : call["themes"]) {
        const Visit visit = {UrlBelow(base, url),
                             viewport,
                             ThemeNamed(theme),
                             call.Number("max_height"),
                             StringOf(At(page, "wait_for")),
                             Millis(call.Number("wait_timeout"))};
        jobs.push_back({visit, logs_in ? account : nullptr,
                        NewArtifact("capture", name, checkpoint.session, checkpoint.id)});
      }
    }
  }
  return jobs;
}

// A thread takes all themes of a page and viewport at once. The first one starts with the pages
// behind the login, which share one tab.
void RunJobs(const Call& call, std::vector<Job>& jobs) {
  const Deadline& cancellation = call.context.deadline;
  const size_t themes = call["themes"].size();
  std::vector<size_t> open;
  std::vector<size_t> behind_login;
  for (size_t first = 0; first < jobs.size(); first += themes)
    (jobs[first].account == nullptr ? open : behind_login).push_back(first);
  const size_t lanes =
      std::min({kMostLanes, static_cast<size_t>(ThreadCount(0)), (jobs.size() + 3) / 4});
  call.studio.MakeLanes(lanes);
  std::mutex mutex;
  size_t done = 0;
  // A wrong password is not tried again and again, which could lock the account.
  absl::Status refused_login;
  const auto run = [&](size_t first, size_t lane) {
    for (size_t i = first; i < first + themes && !cancellation.expired(); ++i) {
      Job& job = jobs[i];
      job.visit.is_shown = i > first && jobs[i - 1].status.ok();
      job.status = job.account != nullptr && !refused_login.ok()
                       ? refused_login
                       : TakeCapture(call.studio, job.visit, true, job.account, cancellation, lane,
                                     job.artifact);
      if (job.account != nullptr && job.account->storage_serial < 0) refused_login = job.status;
      const std::lock_guard lock(mutex);
      call.context.progress(static_cast<double>(++done), static_cast<double>(jobs.size()));
    }
  };
  std::atomic<size_t> next{0};
  ParallelFor(lanes, static_cast<int>(lanes), [&](size_t lane) {
    for (size_t i = 0; lane == 0 && i < behind_login.size(); ++i) run(behind_login[i], lane);
    for (size_t i = 0; (i = next++) < open.size();) run(open[i], lane);
  });
}

// Null outside a repository.
std::pair<Record, Record> CommitAndBranch() {
  ProcessSpec spec;
  spec.command = {"git", "rev-parse", "HEAD", "--abbrev-ref", "HEAD"};
  spec.environment = CurrentVariables();
  const absl::StatusOr<FinishedProgram> git = RunToEnd(spec, "", 4096, Deadline(kShortestPatience));
  const std::vector<std::string> lines =
      Split(git.ok() && git->status.code == 0 ? git->output : "", '\n');
  if (lines.size() < 2) return {};
  return {lines[0], lines[1] == "HEAD" ? Record() : Record(lines[1])};
}

absl::Status RunCheckpoint(Call& call) {
  Artifact checkpoint =
      NewArtifact("checkpoint", call.Text("name"), "session-" + EncodeHex(RandomBytes(6)));
  PC_ASSIGN_OR_RETURN(std::vector<Job> jobs, PlanJobs(call, checkpoint));
  const auto [commit, branch] = CommitAndBranch();
  RunJobs(call, jobs);
  if (call.context.deadline.expired())
    return Error(ErrorCode::kCancelled, "The call was cancelled.");
  std::vector<Artifact> artifacts;
  Record captures = Record::array();
  Record failures = Record::array();
  std::set<std::string> warnings;
  for (const Job& job : jobs) {
    Record entry = {{"page", job.artifact.name},
                    {"viewport", job.visit.viewport.name()},
                    {"theme", job.visit.theme == Theme::kDark ? "dark" : "light"}};
    if (!job.status.ok()) {
      entry.update(
          {{"errorCode", Cat(CodeOf(job.status))}, {"error", Concealed(MessageOf(job.status))}});
      failures.push_back(entry);
      continue;
    }
    entry["artifact_id"] = job.artifact.id;
    captures.push_back(entry);
    artifacts.push_back(job.artifact);
    call.result["artifact_ids"].push_back(job.artifact.id);
    call.studio.last_url = job.visit.url;
    for (const Record& warning : ItemsOf(At(job.artifact.data, "warnings")))
      warnings.insert(Cat(job.artifact.name, ": ", StringOf(warning)));
  }
  if (artifacts.empty()) {
    const absl::Status& first = jobs[0].status;
    return Error(CodeOf(first), "No page could be captured. " + MessageOf(first), HintOf(first));
  }
  if (!call["auth"].is_null() &&
      std::none_of(jobs.begin(), jobs.end(), [](const Job& job) { return job.account != nullptr; }))
    warnings.insert("No page has requires_auth, so none was captured with the login.");
  const Record manifest = {{"name", checkpoint.name},
                           {"description", call.Text("description")},
                           {"timestamp", checkpoint.created},
                           {"git_commit", commit},
                           {"git_branch", branch},
                           {"pages", call["urls"].size()},
                           {"viewports", call["viewports"].size()},
                           {"themes", call["themes"].size()},
                           {"total_screenshots", artifacts.size()}};
  checkpoint.data = {{"format", kStoreFormat},
                     {"manifest", manifest},
                     {"base_url", ShownUrl(call.Text("base_url"))},
                     {"captures", captures},
                     {"failures", failures}};
  artifacts.push_back(checkpoint);
  ArtifactStore& store = *call.studio.store();
  const absl::StatusOr<std::vector<std::string>> archived =
      store.ArchiveOlderThan(call.studio.options().archive_after_days);
  if (!archived.ok()) warnings.insert(MessageOf(archived.status()));
  PC_RETURN_IF_ERROR(store.Add(artifacts));
  call.result.update({{"checkpoint_id", checkpoint.id},
                      {"session_id", checkpoint.session},
                      {"manifest", manifest},
                      {"failures", failures}});
  if (archived.ok() && !archived->empty()) call.result["archived"] = *archived;
  if (!warnings.empty()) call.result["warnings"] = warnings;
  return absl::OkStatus();
}

Parameter WaitTimeout() {
  return {"wait_timeout", IntegerSchema("In ms, for wait_for and for the page to come to rest", 0,
                                        kLongestWaitMs, 5000)};
}

Parameter MaxHeight() {
  return {"max_height", IntegerSchema("A longer page is cut", 1, 100'000, 10'000)};
}

}  // namespace

WebTool CaptureTool() {
  return {"screenshot_capture",
          "Take and store a screenshot of a web page at a URL, in a headless browser.",
          {{"url", TextSchema("http or https"), true},
           {"name", NameSchema(""), true},
           {"viewport", TextSchema("desktop (1280x720), mobile (375x667) or WxH", "desktop")},
           {"theme", ChoiceSchema({"light", "dark"}, "light")},
           {"full_page", FlagSchema("Or else only the viewport", true)},
           {"wait_for", TextSchema("A CSS selector that must show first")},
           WaitTimeout(),
           MaxHeight(),
           {"auth", AuthSchema()},
           {"session_id", NameSchema("Groups artifacts")},
           {"include_image", FlagSchema("Also return the picture, to look at it", false)}},
          "`artifact_id`, `file_path`, `uri`, and `metadata` with `url`, `viewport` {`width`, "
          "`height`, `preset`}, `theme`, "
          "`full_page`, `dimensions`, `captured_at` and `authenticated`; where they apply also "
          "`final_url`, `truncated`, "
          "`page_height` and `warnings`",
          RunCapture};
}

WebTool CheckpointTool() {
  const Record page =
      ObjectSchema("", {{"url", TextSchema("Below base_url, or a full URL"), true},
                        {"name", NameSchema("By default the url")},
                        {"requires_auth", FlagSchema("", false)},
                        {"wait_for", TextSchema("A CSS selector that must show first")}});
  return {"screenshot_checkpoint",
          "Screenshot several pages of a site in each viewport and theme, as a checkpoint to "
          "compare with after a change.",
          {{"name", NameSchema(""), true},
           {"base_url", TextSchema("http or https"), true},
           {"urls", ListSchema("The pages", page), true},
           {"description", TextSchema("")},
           {"viewports",
            ListSchema("Each is desktop, mobile or WxH", TextSchema(""), {"desktop", "mobile"})},
           {"themes", ListSchema("", ChoiceSchema({"light", "dark"}), {"light", "dark"})},
           WaitTimeout(),
           MaxHeight(),
           {"auth", AuthSchema()}},
          "`checkpoint_id`, `session_id`, `artifact_ids`, `failures` of {`page`, `viewport`, "
          "`theme`, `errorCode`, `error`}, and "
          "`manifest` with `name`, `description`, `timestamp`, `git_commit`, `git_branch` and the "
          "counts `pages`, `viewports`, "
          "`themes` and `total_screenshots`; where they apply also `warnings` and `archived`",
          RunCheckpoint};
}

}  // namespace panecheck::internal::web_tools
