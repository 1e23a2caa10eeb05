#include "src/results/run_folder.h"

#include <algorithm>

#include "src/base/environment.h"
#include "src/base/file_lock.h"
#include "src/base/text.h"
#include "src/results/names.h"
#include "src/results/test_record.h"

namespace panecheck::internal {
namespace {

using std::chrono::system_clock;

constexpr int kUsualRuns = 20;
constexpr std::string_view kIdFile = "run-id";

// Removes old runs. Only folders that have a run-id file are removed.
void TrimRuns(const Path& results, const Path& own, std::optional<int> keep) {
  if (keep == 0) return;
  std::vector<std::pair<system_clock::time_point, Path>> runs;
  for (const Path& run : ListFolder(results)) {
    const FileInfo id = FileInfoOf(run / kJournalFolder / kIdFile);
    if (id.kind != FileKind::kAbsent && run != own && !IsLink(run))
      runs.emplace_back(id.written, run);
  }
  std::sort(runs.rbegin(), runs.rend());
  const system_clock::time_point lately = system_clock::now() - std::chrono::hours(1);
  for (auto i = static_cast<size_t>(keep.value_or(kUsualRuns) - 1); i < runs.size(); ++i) {
    const auto& [begun, run] = runs[i];
    const std::vector<Path> journals = ListFolder(run / kJournalFolder);
    if ((!keep && begun > lately) || std::any_of(journals.begin(), journals.end(), IsLocked))
      continue;
    // Remove the journal folder last, so that a later run can finish an interrupted removal.
    for (const Path& entry : ListFolder(run)) {
      if (entry.filename() != kJournalFolder) RemoveTree(entry).IgnoreError();
    }
    RemoveTree(run).IgnoreError();
  }
}

}  // namespace

RunIdentity RunOfThisProcess() {
  const std::string name = GetVariable("PANECHECK_RUN");
  if (CheckFileName(name, "run").ok()) return {name, GetVariable("PANECHECK_RUN_ID")};
  return {"", EncodeHex(RandomBytes(8))};
}

Path ClaimRunFolder(const Path& results, const RunIdentity& run, std::optional<int> keep) {
  const std::string name =
      run.name.empty() ? RunNameFor(std::chrono::system_clock::now()) : run.name;
  if (!MakeFolders(results).ok()) return results / name;
  // Some network disks cannot lock a folder. Two runs may then share a folder, which loses no data.
  UniqueFd lock = LockFile(results).value_or(UniqueFd());
  for (int number = 1;; ++number) {
    const Path folder = results / (number == 1 ? name : Cat(name, ".", number));
    const Path id_file = folder / kJournalFolder / kIdFile;
    if (const absl::StatusOr<std::string> id = ReadFile(id_file, 1000); id.ok()) {
      if (*id == run.id) return folder;
      continue;
    }
    const bool made = WriteFile(id_file, run.id).ok();
    lock.Reset();
    if (made) TrimRuns(results, folder, keep);
    return folder;
  }
}

}  // namespace panecheck::internal
