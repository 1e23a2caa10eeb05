// screenshot_checkpoint: many captures, on several threads.

#include <atomic>
#include <set>

#include "src/backends/chromium/navigation.h"
#include "src/backends/chromium/urls.h"
#include "src/base/parallel.h"
#include "src/base/piped_process.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/tools/web/capture_tool.h"

namespace panecheck::internal::tools {
namespace {

constexpr size_t kMostWorkers = 4;

struct Job {
  PageRequest request;
  Account* account = nullptr;
  Artifact artifact;
  absl::Status status = Error(ErrorCode::kCancelled, "The call was cancelled.");
};

absl::Status RefuseTwice(std::set<std::string>& seen, const char* what, const std::string& name) {
  if (seen.insert(Cat(what, name)).second) return absl::OkStatus();
  return Invalid(Cat("The ", what, " ", Quote(name), " is there twice."));
}

absl::StatusOr<std::vector<Job>> PlanJobs(const WebCall& call, const Artifact& checkpoint) {
  const std::string& base = call.Text("base_url");
  PC_RETURN_IF_ERROR(CheckWebUrl(call.context.chromium(), base));
  std::set<std::string> seen;
  std::vector<Viewport> viewports;
  for (const Json& text : call["viewports"]) {
    PC_ASSIGN_OR_RETURN(viewports.emplace_back(), ParseViewport(StringOf(text)));
    PC_RETURN_IF_ERROR(RefuseTwice(seen, "viewport", Cat(viewports.back().size)));
  }
  for (const Json& theme : call["themes"])
    PC_RETURN_IF_ERROR(RefuseTwice(seen, "theme", StringOf(theme)));
  PC_RETURN_IF_ERROR(call.context.store()->Prepare());
  PC_ASSIGN_OR_RETURN(Account * account, call.context.AccountFor(base, call["auth"], base));
  PC_RETURN_IF_ERROR(
      call.context.AllowCaptures(call["urls"].size() * viewports.size() * call["themes"].size()));
  std::vector<Job> jobs;
  for (const Json& page : call["urls"]) {
    const std::string& url = StringOf(page["url"]);
    const std::string name = page.contains("name") ? StringOf(page["name"]) : ShownUrl(url);
    PC_RETURN_IF_ERROR(RefuseTwice(seen, "page", name));
    const bool logs_in = At(page, "requires_auth") == true;
    if (logs_in && account == nullptr)
      return Invalid(
          Cat("The page ", Quote(name), " has requires_auth, and the call has no auth."));
    for (const Viewport& viewport : viewports) {
      for (const Json& theme : call["themes"]) {
        const PageRequest request = {UrlBelow(base, url),
                                     viewport,
                                     ThemeNamed(theme),
                                     CaptureOptionsOf(call),
                                     StringOf(At(page, "wait_for")),
                                     Millis(call.Number("wait_timeout"))};
        jobs.push_back({request, logs_in ? account : nullptr,
                        NewArtifact("capture", name, checkpoint.session, checkpoint.id)});
      }
    }
  }
  return jobs;
}

// One thread captures all themes of a page and viewport. The first thread starts with the pages
// that need a login, because those pages share one tab.
void RunJobs(const WebCall& call, std::vector<Job>& jobs) {
  const Deadline& cancellation = call.request.deadline;
  const size_t themes = call["themes"].size();
  std::vector<size_t> open;
  std::vector<size_t> behind_login;
  for (size_t first = 0; first < jobs.size(); first += themes)
    (jobs[first].account == nullptr ? open : behind_login).push_back(first);
  const size_t workers =
      std::min({kMostWorkers, static_cast<size_t>(ThreadCount(0)), (jobs.size() + 3) / 4});
  call.context.MakeWorkerTabs(workers);
  std::mutex mutex;
  size_t done = 0;
  // Do not retry a failed login, because repeated wrong passwords could lock the account.
  absl::Status refused_login;
  const auto run = [&](size_t first, size_t worker) {
    for (size_t i = first; i < first + themes && !cancellation.expired(); ++i) {
      Job& job = jobs[i];
      job.request.is_shown = i > first && jobs[i - 1].status.ok();
      job.status = job.account != nullptr && !refused_login.ok()
                       ? refused_login
                       : TakeCapture(call.context, job.request, true, job.account, cancellation,
                                     worker, job.artifact);
      if (job.account != nullptr && job.account->storage_serial < 0) refused_login = job.status;
      const std::lock_guard lock(mutex);
      call.request.progress(static_cast<double>(++done), static_cast<double>(jobs.size()));
    }
  };
  std::atomic<size_t> next{0};
  ParallelFor(workers, static_cast<int>(workers), [&](size_t worker) {
    for (size_t i = 0; worker == 0 && i < behind_login.size(); ++i) run(behind_login[i], worker);
    for (size_t i = 0; (i = next++) < open.size();) run(open[i], worker);
  });
}

// Both values are null outside a git repository.
std::pair<Json, Json> CommitAndBranch() {
  ProcessSpec spec;
  spec.command = {"git", "rev-parse", "HEAD", "--abbrev-ref", "HEAD"};
  spec.environment = CurrentVariables();
  const absl::StatusOr<FinishedProgram> git = RunToEnd(spec, "", 4096, Deadline(kMinimumTimeout));
  const std::vector<std::string> lines =
      Split(git.ok() && git->status.code == 0 ? git->output : "", '\n');
  if (lines.size() < 2) return {};
  return {lines[0], lines[1] == "HEAD" ? Json() : Json(lines[1])};
}

absl::Status RunCheckpoint(WebCall& call) {
  Artifact checkpoint =
      NewArtifact("checkpoint", call.Text("name"), "session-" + EncodeHex(RandomBytes(6)));
  PC_ASSIGN_OR_RETURN(std::vector<Job> jobs, PlanJobs(call, checkpoint));
  const auto [commit, branch] = CommitAndBranch();
  RunJobs(call, jobs);
  if (call.request.deadline.expired())
    return Error(ErrorCode::kCancelled, "The call was cancelled.");
  std::vector<Artifact> artifacts;
  Json captures = Json::array();
  Json failures = Json::array();
  std::set<std::string> warnings;
  for (const Job& job : jobs) {
    Json entry = {{"page", job.artifact.name},
                  {"viewport", job.request.viewport.name()},
                  {"theme", job.request.theme == Theme::kDark ? "dark" : "light"}};
    if (!job.status.ok()) {
      entry.update(
          {{"errorCode", Cat(CodeOf(job.status))}, {"error", Redacted(MessageOf(job.status))}});
      failures.push_back(entry);
      continue;
    }
    entry["artifact_id"] = job.artifact.id;
    captures.push_back(entry);
    artifacts.push_back(job.artifact);
    call.result["artifact_ids"].push_back(job.artifact.id);
    call.context.last_url = job.request.url;
    for (const Json& warning : ItemsOf(At(job.artifact.data, "warnings")))
      warnings.insert(Cat(job.artifact.name, ": ", StringOf(warning)));
  }
  if (artifacts.empty()) {
    const absl::Status& first = jobs[0].status;
    return WithMessage(first, "No page could be captured. " + MessageOf(first));
  }
  if (!call["auth"].is_null() &&
      std::none_of(jobs.begin(), jobs.end(), [](const Job& job) { return job.account != nullptr; }))
    warnings.insert("No page has requires_auth, so none was captured with the login.");
  const Json manifest = {{"name", checkpoint.name},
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
  ArtifactStore& store = *call.context.store();
  const absl::StatusOr<std::vector<std::string>> archived =
      store.ArchiveOlderThan(call.context.options().archive_after_days);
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

}  // namespace

WebTool CheckpointTool() {
  const Json page =
      ObjectSchema("", {{"url", TextSchema("Below base_url, or a full URL"), true},
                        {"name", NameSchema("By default the url")},
                        {"requires_auth", FlagSchema("", false)},
                        {"wait_for", TextSchema("A CSS selector that must show first")}});
  return {
      "screenshot_checkpoint",
      "Screenshot several pages of a site in each viewport and theme, as a checkpoint to "
      "compare with after a change.",
      {{"name", NameSchema(""), true},
       {"base_url", TextSchema("http or https"), true},
       {"urls", ListSchema("The pages", page), true},
       {"description", TextSchema()},
       {"viewports",
        ListSchema("Each is desktop, mobile or WxH", TextSchema(), {"desktop", "mobile"})},
       {"themes", ListSchema("", ChoiceSchema({"light", "dark"}), {"light", "dark"})},
       WaitTimeout(),
       MaxHeight(),
       IgnoreRequests(),
       FastForward(),
       {"auth", AuthSchema()}},
      {{"",
        RunCheckpoint,
        {},
        {},
        "`checkpoint_id`, `session_id`, `artifact_ids`, `failures` of {`page`, `viewport`, "
        "`theme`, `errorCode`, `error`}, and "
        "`manifest` with `name`, `description`, `timestamp`, `git_commit`, `git_branch` and the "
        "counts `pages`, `viewports`, "
        "`themes` and `total_screenshots`; where they apply also `warnings` and `archived`"}}};
}

}  // namespace panecheck::internal::tools
