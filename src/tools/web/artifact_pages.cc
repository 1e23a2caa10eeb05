#include "src/tools/web/artifact_pages.h"

#include <map>

#include "src/base/text.h"
#include "src/image/png.h"

namespace panecheck::internal::tools {
namespace {

constexpr int kMostListed = 20'000;

using Pairs = std::vector<std::pair<std::string, std::string>>;

Json FileInfoOf(const Pairs& pairs) {
  Json facts = Json::array();
  for (const auto& [name, value] : pairs) {
    if (!value.empty()) facts.push_back(Json::array({name, value}));
  }
  return facts;
}

std::string SizeOf(const Json& size) {
  return size.is_object() ? Cat(At(size, "width"), "x", At(size, "height")) : "";
}

Pairs AboutCapture(const Artifact& capture) {
  return {{"URL", StringOf(At(capture.data, "url"))},
          {"Viewport", SizeOf(At(capture.data, "viewport"))},
          {"Theme", StringOf(At(capture.data, "theme"))},
          {"Taken", capture.created}};
}

Pairs AboutCheckpoint(const Json& manifest) {
  return {{"Commit", StringOf(At(manifest, "git_commit")).substr(0, 12)},
          {"Branch", StringOf(At(manifest, "git_branch"))},
          {"Taken", StringOf(At(manifest, "timestamp"))},
          {"Description", StringOf(At(manifest, "description"))}};
}

// "before (main, 1a2b3c4)"
std::string Label(const Json& side) {
  const Json& manifest = At(side, "manifest");
  const std::string& branch = StringOf(At(manifest, "git_branch"));
  const std::string commit = StringOf(At(manifest, "git_commit")).substr(0, 7);
  return StringOf(At(manifest, "name")) +
         (commit.empty() ? "" : Cat(" (", branch, branch.empty() ? "" : ", ", commit, ")"));
}

// The checkpoint's own item is the last of `items`.
void AddFailedPages(const Artifact& checkpoint, Json& items) {
  const size_t own = items.size() - 1;
  for (const Json& failure : ItemsOf(At(checkpoint.data, "failures"))) {
    const std::string& page = StringOf(At(failure, "page"));
    const std::string& error = StringOf(At(failure, "error"));
    const std::string note =
        Cat(StringOf(At(failure, "viewport")), ", ", StringOf(At(failure, "theme")));
    items[own]["failures"].push_back(Cat(page, ", ", note, ": ", error));
    items.push_back({{"section", items[own]["section"]},
                     {"name", page},
                     {"status", "error"},
                     {"note", note},
                     {"failures", Json::array({error})}});
  }
}

}  // namespace

Json ComparisonReport(const ArtifactStore& store, const Artifact& comparison,
                      const std::vector<Artifact>& parts, const UrlMapper& address) {
  const Json& data = comparison.data;
  std::map<std::string, const Artifact*> by_id;
  for (const Artifact& part : parts) by_id[part.id] = &part;
  const auto find = [&](const Json& entry, const char* name) {
    return by_id[StringOf(At(entry, name))];
  };
  Json items = Json::array();
  const auto add = [&](const Json& entry, const char* status, const Artifact* capture) -> Json& {
    Pairs facts = {{"URL", capture == nullptr ? "" : StringOf(At(capture->data, "url"))},
                   {"Baseline", Label(At(data, "baseline"))},
                   {"Actual", Label(At(data, "comparison"))}};
    Json& item = items.emplace_back(
        Json{{"section", StringOf(At(entry, "page"))},
             {"status", status},
             {"facts", FileInfoOf(facts)},
             {"name", Cat(StringOf(At(entry, "viewport")), ", ", StringOf(At(entry, "theme")))}});
    if (entry.contains("error")) item["failures"].push_back(StringOf(entry["error"]));
    if (capture != nullptr && capture->data.contains("warnings"))
      item["notices"] = capture->data["warnings"];
    return item;
  };
  for (const Json& detail : ItemsOf(At(data, "details"))) {
    const std::array three = {find(detail, "baseline_artifact_id"),
                              find(detail, "comparison_artifact_id"),
                              find(detail, "diff_artifact_id")};
    if (std::count(three.begin(), three.end(), nullptr) != 0) continue;
    const bool differs = At(detail, "verdict") != "matches";
    Json check = At(three[2]->data, "details");
    const bool pictures_differ =
        !ItemsOf(At(check, "regions")).empty() || At(three[2]->data, "dimensions_match") == false;
    check.update({{"name", "Full page"},
                  {"verdict", pictures_differ ? "failed" : "passed"},
                  {"baseline", address(store.FileOf(*three[0]))},
                  {"actual", address(store.FileOf(*three[1]))},
                  {"diff", address(store.FileOf(*three[2]))}});
    check["change"] = StringOf(At(check, "whole_change"));
    Json& item = add(detail, differs ? "changed" : "unchanged", three[1]);
    item["checks"].push_back(std::move(check));
    if (detail.contains("other_differences")) item["failures"] = detail["other_differences"];
  }
  for (const auto& [list, status] :
       {std::pair("only_in_baseline", "removed"), std::pair("only_in_comparison", "added"),
        std::pair("failures", "failed")}) {
    for (const Json& entry : ItemsOf(At(data, list))) {
      const Artifact* capture = find(entry, "artifact_id");
      Json& item = add(entry, entry.contains("error") ? "failed" : status, capture);
      if (capture != nullptr)
        item["evidence"].push_back({{"title", ReplaceAll(list, "only_in_", "Only in the ")},
                                    {"address", address(store.FileOf(*capture))}});
    }
  }
  return {{"title", Cat(Label(At(data, "baseline")), " → ", Label(At(data, "comparison")))},
          {"all_clear", "No page has changed"},
          {"separator", ": "},
          {"facts", FileInfoOf({{"Compared", comparison.created}})},
          {"sides",
           Json::array(
               {Json::array({"Baseline: " + StringOf(At(data, "baseline", "manifest", "name")),
                             FileInfoOf(AboutCheckpoint(At(data, "baseline", "manifest")))}),
                Json::array({"Actual: " + StringOf(At(data, "comparison", "manifest", "name")),
                             FileInfoOf(AboutCheckpoint(At(data, "comparison", "manifest")))})})},
          {"problems", Json::array()},
          {"items", std::move(items)}};
}

absl::StatusOr<Json> ComparisonReport(ArtifactStore& store, const std::string& id,
                                      const UrlMapper& address) {
  PC_ASSIGN_OR_RETURN(const std::optional<Artifact> found, store.Find(id));
  if (!found || found->kind != "comparison")
    return Error(ErrorCode::kArtifactNotFound, "There is no such page.");
  PC_ASSIGN_OR_RETURN(std::vector<Artifact> parts, store.PartsOf(id));
  for (const char* side : {"baseline", "comparison"}) {
    PC_ASSIGN_OR_RETURN(const std::vector<Artifact> captures,
                        store.PartsOf(StringOf(At(found->data, side, "checkpoint_id"))));
    parts.insert(parts.end(), captures.begin(), captures.end());
  }
  return ComparisonReport(store, *found, parts, address);
}

absl::StatusOr<Json> Gallery(ArtifactStore& store, const UrlMapper& address) {
  PC_ASSIGN_OR_RETURN(const std::vector<Artifact> all, store.List(0, kMostListed, true));
  std::map<std::string, std::string> sections = {{"", "Single pictures"}};
  std::map<std::string, size_t> places;  // Of each checkpoint in `items`.
  Json items = Json::array();
  for (const Artifact& one : all) {
    // A comparison's own report shows its diffs better.
    if (one.kind == "diff" && !one.parent.empty()) continue;
    if (one.kind == "checkpoint")
      sections[one.id] = Cat("Checkpoint ", one.name, ", ", one.created.substr(0, 19),
                             one.archived ? " (archived)" : "");
    Pairs facts =
        one.kind == "checkpoint" ? AboutCheckpoint(At(one.data, "manifest")) : AboutCapture(one);
    const std::string note = one.kind == "capture" ? Cat(facts[1].second, ", ", facts[2].second)
                                                   : one.created.substr(0, 19);
    facts.insert(facts.end(), {{"Site", StringOf(At(one.data, "base_url"))},
                               {"Verdict", StringOf(At(one.data, "verdict"))},
                               {"Id", one.id}});
    Json& item = items.emplace_back(Json{
        {"section", one.kind == "comparison" ? "Comparisons"
                                             : sections[one.is_picture() ? one.parent : one.id]},
        {"name", one.name},
        {"status", one.kind},
        {"note", note},
        {"facts", FileInfoOf(facts)}});
    if (one.kind == "comparison") item["links"].push_back(Json::array({"Open its report", one.id}));
    if (one.data.contains("warnings")) item["notices"] = one.data["warnings"];
    if (one.data.contains("errors")) item["failures"] = one.data["errors"];
    if (one.is_picture()) {
      const std::string picture = address(store.FileOf(one));
      item["evidence"].push_back({{"title", "Picture"}, {"address", picture}});
      if (const auto checkpoint = places.find(one.parent); checkpoint != places.end())
        items[checkpoint->second]["pictures"].push_back(
            Json::array({Cat(one.name, ", ", note), picture}));
    } else if (one.kind == "checkpoint") {
      places[one.id] = items.size() - 1;
      AddFailedPages(one, items);
    }
  }
  Json problems = Json::array();
  if (all.size() == kMostListed)
    problems.push_back(Cat("Only the latest ", kMostListed, " artifacts are listed."));
  return Json{{"title", "Artifacts"},
              {"all_clear", "Artifacts"},
              {"separator", ": "},
              {"gallery", true},
              {"facts", FileInfoOf({{"Folder", ForDisplay(store.folder())}})},
              {"problems", problems},
              {"items", std::move(items)}};
}

absl::StatusOr<Path> WriteComparisonReport(const ArtifactStore& store, const Artifact& comparison,
                                           const std::vector<Artifact>& parts) {
  const Path folder = store.FileOf(comparison).parent_path();
  absl::Status status = MakeFolders(folder);
  const Json data = ComparisonReport(store, comparison, parts, [&](const Path& file) {
    const Path own = folder / file.filename();
    std::error_code error;
    if (!Exists(own)) std::filesystem::create_hard_link(file, own, error);
    if (error && Exists(file)) {
      const absl::StatusOr<std::string> png = ReadFile(file, kLargestPngFile);
      status.Update(png.ok() ? WriteFile(own, *png) : png.status());
    }
    return file.filename().string();
  });
  PC_RETURN_IF_ERROR(status);
  PC_ASSIGN_OR_RETURN(const std::string page, ReportPage(data));
  PC_RETURN_IF_ERROR(WriteFile(folder / kReportFile, page, Durability::kStored));
  return folder / kReportFile;
}

}  // namespace panecheck::internal::tools
