// `review`: serves the report over HTTP, and lets the user accept or reject changes.

#include <iostream>
#include <map>
#include <mutex>

#include "src/base/environment.h"
#include "src/base/json.h"
#include "src/base/text.h"
#include "src/cli/commands.h"
#include "src/image/png.h"
#include "src/mcp/loopback.h"
#include "src/results/accept.h"
#include "src/results/decisions.h"
#include "src/results/report/test_report.h"
#include "src/results/test_record.h"

#if PANECHECK_WITH_WEB
#include "src/tools/web/artifact_pages.h"
#endif

namespace panecheck::internal::cli {
namespace {

constexpr size_t kLargestDecision = size_t{4} << 20;
constexpr const char* kHtml = "text/html; charset=utf-8";

struct ReviewOptions {
  std::vector<Path> results;
  Path artifacts;  // Empty if there are none.
  Path baselines;
};

// All URLs start with /TOKEN/. A file is served only under the number assigned to it for a page.
class ReviewSite {
 public:
  explicit ReviewSite(ReviewOptions options) : options_(std::move(options)) {}

  const std::string& token() const { return token_; }

  bool Admits(const httplib::Request& request) const {
    const std::string origin = request.get_header_value("Origin");
    const bool own_page = origin == "http://" + request.get_header_value("Host");
    const std::vector<std::string> parts = Split(request.path, '/');
    return IsLocal(request) && (origin.empty() || own_page) && parts.size() > 2 &&
           IsToken(parts[1], token_);
  }

  void Answer(const httplib::Request& request, httplib::Response& response) {
    const std::string path = request.path.substr(token_.size() + 2);
    const std::lock_guard lock(mutex_);
    const bool posts = request.method == "POST";
    const absl::StatusOr<std::string> body = posts ? Decisions(path, request) : Content(path);
    if (body.ok())
      return SendFile(response, *body,
                      posts                    ? "application/json"
                      : EndsWith(path, ".png") ? "image/png"
                                               : kHtml);
    SendFile(response, Explain(body.status()), "text/plain; charset=utf-8");
    response.status = CodeOf(body.status()) == ErrorCode::kInvalidArgument ? 400 : 404;
  }

  // Builds the page again for each request, so that a reload shows the latest run.
  absl::StatusOr<std::string> Content(const std::string& path) {
    if (const auto file = files_.find(path); file != files_.end() && EndsWith(path, ".png"))
      return ReadFile(file->second, kLargestPngFile);
    const UrlMapper address = [this](const Path& file) {
      const auto [known, fresh] = addresses_.try_emplace(
          file, Cat("file-", addresses_.size(), file.extension() == ".png" ? ".png" : ""));
      files_[known->second] = file;
      return known->second;
    };
    if (path.empty() && !options_.results.empty()) {
      PC_ASSIGN_OR_RETURN(const Runs runs, ReadRuns(options_.results));
      Json data = TestReport(runs, OutcomesOf(runs), address, address);
      data["review"] = true;
      if (!options_.artifacts.empty())
        data["links"].push_back(Json::array({"Artifacts", "artifacts"}));
      return ReportPage(data);
    }
#if PANECHECK_WITH_WEB
    if (!options_.artifacts.empty()) {
      tools::ArtifactStore store(options_.artifacts);
      const bool lists = path.empty() || path == "artifacts";
      PC_ASSIGN_OR_RETURN(Json data,
                          lists ? Gallery(store, address) : ComparisonReport(store, path, address));
      if (!lists) data["links"].push_back(Json::array({"Artifacts", "artifacts"}));
      if (!options_.results.empty()) data["links"].push_back(Json::array({"Tests", "./"}));
      return ReportPage(data);
    }
#endif
    return Error(ErrorCode::kFileError, "There is no such page.");
  }

 private:
  // Returns a JSON array with an entry per check: why the decision was refused, or "".
  absl::StatusOr<std::string> Decisions(const std::string& path, const httplib::Request& request) {
    const Json wish = ParseJson(request.body).value_or(nullptr);
    const std::string& decision = StringOf(At(wish, "decision"));
    if (path != "decide" ||
        !StartsWith(request.get_header_value("Content-Type"), "application/json") ||
        (decision != "accepted" && decision != "rejected"))
      return Invalid("This is not a decision.");
    Json refusals = Json::array();
    for (const Json& id : ItemsOf(At(wish, "checks"))) {
      const auto actual = files_.find(StringOf(id));
      refusals.push_back(actual == files_.end() ? "There is no such check."
                                                : Settle(actual->second, decision));
    }
    return DumpLine(refusals);
  }

  std::string Settle(const Path& actual, const std::string& decision) const {
    if (!Exists(actual.parent_path() / kResultFile)) return "There is no such check.";
    if (decision == "rejected" && DecisionOn(actual).value_or("") == "accepted")
      return "It has been accepted. Restore the baseline from version control.";
    if (decision == "accepted") {
      const auto holder = std::find_if(options_.results.begin(), options_.results.end(),
                                       [&](const Path& it) { return IsInside(actual, it); });
      const AcceptedFile file = AcceptOne(
          actual,
          {holder == options_.results.end() ? actual.parent_path() : *holder, options_.baselines});
      if (file.outcome == AcceptedFile::Outcome::kRefused) return file.reason;
      if (file.outcome == AcceptedFile::Outcome::kAccepted)
        std::cerr << "wrote " << ForDisplay(file.baseline) << std::endl;
    }
    const absl::Status noted = Decide(actual, decision);
    // Accepting needs only the baseline to be written. Downloaded results may be read-only.
    return noted.ok() || decision == "accepted" ? "" : Explain(noted);
  }

  const ReviewOptions options_;
  const std::string token_ = EncodeHex(RandomBytes(16));
  std::mutex mutex_;
  std::map<Path, std::string> addresses_;
  std::map<std::string, Path> files_;
};

class ReviewCommand : public Command {
 public:
  Help help() const override {
    return {"review",
            "Serve the report on this machine, with buttons to accept or reject each change",
            "panecheck review build/panecheck-results"};
  }

  std::vector<Argument> arguments() override {
    return {{"DIR", "", "Results folders, as for report; or the web tools' artifacts; or both",
             &folders_},
            {"--baselines", "DIR", "Write into this baseline folder, not the test program's own",
             &baselines_},
            {"--port", "PORT", "By default any that is free", &port_}};
  }

  absl::StatusOr<bool> Run(bool json) override {
    if (port_ < 0 || port_ > 65535) return Invalid("--port needs a port from 0 to 65535.");
    ReviewOptions options = {{}, {}, baselines_};
    for (const Path folder : folders_) {
      const Path store = Exists(folder / "artifacts/index.sqlite") ? folder / "artifacts" : folder;
      const bool has_store = Exists(store / "index.sqlite");
      if (has_store) options.artifacts = store;
      if (!has_store || FindResultFiles(folder).ok()) options.results.push_back(folder);
    }
    ReviewSite site(std::move(options));
    PC_RETURN_IF_ERROR(site.Content("").status());
    httplib::Server http;
    http.set_payload_max_length(kLargestDecision);
    const auto refuse_strangers = [&](const httplib::Request& request,
                                      httplib::Response& response) {
      if (site.Admits(request)) return false;
      response.status = 403;
      response.set_content("Open the address that panecheck review has printed.\n",
                           "text/plain; charset=utf-8");
      return true;
    };
    const auto answer = [&](const httplib::Request& request, httplib::Response& response) {
      site.Answer(request, response);
    };
    http.Get("/[^/]{32}/.{0,80}", answer).Post("/[^/]{32}/.{0,80}", answer);
    return Listen(http, port_, refuse_strangers, [&](const std::string& origin) {
      const std::string url = Cat(origin, "/", site.token(), "/");
      std::cout << (json ? DumpJson({{"url", url}})
                         : Cat("The review is at ", url, "\nPress Ctrl+C when you are done.\n"))
                << std::flush;
    });
  }

 private:
  std::vector<std::string> folders_;
  std::string baselines_;
  int port_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeReviewCommand() { return std::make_unique<ReviewCommand>(); }

}  // namespace panecheck::internal::cli
