#include "src/results/prune.h"

#include <absl/time/time.h>

#include <map>
#include <set>

#include "src/base/text.h"
#include "src/results/baseline_folders.h"
#include "src/results/baselines.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

// What the programs that share a baseline folder have to say about it.
struct Claims {
  std::set<std::string> programs;
  Path build_tree;
  std::set<std::string> used;  // "Suite/Test/name.png", without any variant.
  std::set<std::string>
      whole_tests;    // "Suite/Test", of those that may not have come to all their checks.
  std::string since;  // When the first of the tests began.
};

// Only the attempts of the program as it was last built count.
absl::Status AddClaims(const std::vector<const Attempt*>& attempts, Claims& claims) {
  const Record& head = *attempts.back()->journal;
  std::map<std::string, const Attempt*> latest;
  std::set<std::string> ran;
  for (const Attempt* attempt : attempts) {
    if (At(*attempt->journal, "roster") != At(head, "roster")) continue;
    latest[Cat(attempt->name(), "@", attempt->Text("variant"))] = attempt;
    const bool disabled = attempt->name().find("DISABLED_") != std::string::npos;
    if (attempt->is_test && !disabled && attempt->Text("verdict") != "running")
      ran.insert(attempt->name());
  }
  const int64_t enabled = EnabledTests(head);
  if (static_cast<int64_t>(ran.size()) < enabled) {
    return Invalid(
        Cat("Only ", ran.size(), " of the ", Plural(enabled, "test"), " of ",
            StringOf(At(head, "program")), " have run, so nothing can be said to be unused."),
        "Run all of them, without a filter. If they ran in shards, name the results of each.");
  }
  // Its files are still under the name that it had before.
  for (const Record& folder : ItemsOf(At(head, "disabled")))
    claims.whole_tests.insert({StringOf(folder), ReplaceAll(StringOf(folder), "DISABLED_", "")});
  for (const auto& [name, attempt] : latest) {
    if (claims.since.empty() || attempt->Text("started") < claims.since)
      claims.since = attempt->Text("started");
    for (const Record& file : ItemsOf(At(attempt->result, "used")))
      claims.used.insert(StringOf(file));
    if (attempt->Text("verdict") != "passed")
      claims.whole_tests.insert(
          Cat(FolderNameFor(attempt->Text("suite")), "/", FolderNameFor(attempt->Text("test"))));
  }
  return absl::OkStatus();
}

// "name@dark.png" gives "name.png", and a recording's folder its file. Empty for what is not ours.
std::string PlainNameOf(const Path& entry) {
  const std::string name = entry.filename().string() + (IsFolder(entry) ? ".json" : "");
  for (const std::string_view extension : {kImageExtension, kTreeExtension, kRecordingExtension}) {
    if (EndsWith(name, extension))
      return Cat(name.substr(0, std::min(name.find('@'), name.size() - extension.size())),
                 extension);
  }
  return "";
}

bool IsNewerThan(const Path& file, const std::string& timestamp) {
  absl::Time then;
  const FileFacts facts = FactsOf(file);
  return facts.kind == FileKind::kAbsent ||
         !absl::ParseTime(absl::RFC3339_full, timestamp, &then, nullptr) ||
         absl::FromChrono(facts.written) > then;
}

std::vector<Path> OwnEntries(const Path& folder) {
  std::vector<Path> entries = ListFolder(folder);
  entries.erase(std::remove_if(entries.begin(), entries.end(), IsLink), entries.end());
  return entries;
}

void AddUnused(const Path& folder, const Claims& claims, Unused& unused) {
  for (const Path& suite : OwnEntries(folder)) {
    for (const Path& test : OwnEntries(suite)) {
      const std::string place = test.lexically_relative(folder).generic_string();
      for (const Path& entry : OwnEntries(test)) {
        const std::string name = PlainNameOf(entry);
        if (name.empty() || claims.used.count(Cat(place, "/", name)) != 0) continue;
        if (claims.whole_tests.count(place) != 0) {
          unused.notes.push_back(Cat(ForDisplay(entry), " is kept: its test has not passed."));
        } else if (IsNewerThan(entry, claims.since)) {
          unused.notes.push_back(Cat(ForDisplay(entry), " is kept: it is newer than the run."));
        } else {
          unused.files.push_back(entry);
        }
      }
    }
  }
}

}  // namespace

absl::StatusOr<Unused> FindUnused(const Runs& runs, const Path& baselines) {
  if (!runs.problems.empty())
    return Error(ErrorCode::kFileError, runs.problems[0],
                 "Without it, the run is not known to be complete.");
  std::map<std::string, std::vector<const Attempt*>> programs;
  for (const Attempt& attempt : runs.attempts) {
    if (attempt.journal != nullptr && IntegerOf(At(*attempt.journal, "tests")) > 0)
      programs[StringOf(At(*attempt.journal, "program"))].push_back(&attempt);
  }
  if (programs.empty()) {
    return Invalid("These results do not tell which tests there are.",
                   "Run the test programs anew, and name the folder of the whole run.");
  }
  std::map<Path, Claims> folders;
  for (const auto& [name, attempts] : programs) {
    const Record& head = *attempts.back()->journal;
    const ProgramInfo program = {name, StringOf(At(head, "baseline_folder")),
                                 StringOf(At(head, "build_tree"))};
    PC_ASSIGN_OR_RETURN(const Path folder, baselines.empty()
                                               ? FindBaselineFolder(program, attempts.back()->run)
                                               : baselines);
    if (!IsFolder(folder)) continue;
    Claims& claims = folders[Resolved(folder)];
    claims.programs.insert(name);
    claims.build_tree = program.build_tree;
    PC_RETURN_IF_ERROR(AddClaims(attempts, claims));
  }
  Unused unused;
  for (const auto& [folder, claims] : folders) {
    for (const std::string& other : ProgramsDeclaring(folder, claims.build_tree)) {
      if (claims.programs.count(other) != 0) continue;
      return Invalid(
          Cat(other, " keeps baselines in ", ForDisplay(folder), " too, and has not run."),
          "Run all the tests, without a filter.");
    }
    AddUnused(folder, claims, unused);
  }
  return unused;
}

absl::Status RemoveUnused(const Unused& unused) {
  for (const Path& file : unused.files) {
    PC_RETURN_IF_ERROR(RemoveTree(file));
    RemoveEmptyFolder(file.parent_path());
    RemoveEmptyFolder(file.parent_path().parent_path());
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal
