#include "src/results/test_record.h"

#include <absl/time/time.h>
#include <ctime>
#include <iomanip>

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/text.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

using std::chrono::system_clock;

constexpr size_t kMostEntries = 300;
constexpr size_t kLongestFailure = 100'000;

std::string FormatUtc(system_clock::time_point time, const char* format) {
  return absl::FormatTime(format, absl::FromChrono(time), absl::UTCTimeZone());
}

Json ToJson(const TestResult& result) {
  Json checks = Json::array();
  for (const CheckRecord& check : result.checks) {
    checks.push_back({{"kind", check.kind},
                      {"name", check.name},
                      {"verdict", check.verdict},
                      {"baseline", check.baseline},
                      {"baseline_checksum", check.baseline_checksum},
                      {"acceptable", check.acceptable},
                      {"files", check.files}});
    if (!check.details.empty()) checks.back().update(Json::parse(check.details, nullptr, false));
  }
  Json json = {{"format", kResultFormat},
               {"program", result.program.name},
               {"baseline_folder", result.program.baseline_folder},
               {"build_tree", result.program.build_tree},
               {"suite", result.suite},
               {"test", result.test},
               {"started", result.started},
               {"verdict", result.verdict},
               {"duration_ms", result.duration_ms},
               {"checks", checks},
               {"failures", result.failures}};
  const Json more = {{"variant", result.program.variant},
                     {"process", result.program.process},
                     {"agent", result.agent},
                     {"task", result.task},
                     {"used", result.used},
                     {"evidence", result.evidence},
                     {"notices", result.notices}};
  for (const auto& member : more.items()) {
    if (!member.value().empty() &&
        !(member.value().is_string() && member.value().get_ref<const std::string&>().empty()))
      json[member.key()] = member.value();
  }
  for (const ActionRecord& action : result.actions) {
    json["actions"].push_back({{"place", action.place},
                               {"what", action.what},
                               {"at_ms", action.at_ms},
                               {"duration_ms", action.duration_ms},
                               {"failed", action.failed},
                               {"step", action.step}});
  }
  for (const std::string& step : result.steps)
    json["steps"].push_back(Json::parse(step, nullptr, false));
  return json;
}

CheckRecord ReadCheck(JsonReader& reader, const Json& json) {
  CheckRecord check = {reader.String(json, "kind"),
                       reader.String(json, "name"),
                       reader.String(json, "verdict"),
                       reader.String(json, "baseline"),
                       reader.String(json, "baseline_checksum"),
                       reader.Bool(json, "acceptable"),
                       {}};
  const Json& files = reader.Object(json, "files");
  for (const auto& file : files.items()) check.files[file.key()] = reader.String(files, file.key());
  return check;
}

}  // namespace

std::string Timestamp(system_clock::time_point time) {
  const auto micros =
      std::chrono::duration_cast<std::chrono::microseconds>(time.time_since_epoch());
  return Cat(FormatUtc(time, "%Y-%m-%dT%H:%M:%S."), std::setw(6), std::setfill('0'),
             micros.count() % 1'000'000, "Z");
}

std::string RunNameFor(system_clock::time_point time) {
  return FormatUtc(time, "%Y-%m-%dT%H-%M-%S");
}

absl::StatusOr<TestResult> ReadTestResult(const Path& file) {
  PC_ASSIGN_OR_RETURN(const Json json, ReadJsonFile(file));
  JsonReader reader(ForDisplay(file));
  const int64_t format = reader.Integer(json, "format");
  if (format > kResultFormat) {
    return Error(ErrorCode::kFileError,
                 Cat(ForDisplay(file), " has format ", format, ", and this panecheck reads up to ",
                     kResultFormat, "."),
                 "Use the version of panecheck that the tests were built with.");
  }
  TestResult result;
  result.program = {reader.String(json, "program"), reader.String(json, "baseline_folder"),
                    reader.String(json, "build_tree")};
  result.suite = reader.String(json, "suite");
  result.test = reader.String(json, "test");
  result.started = reader.String(json, "started");
  result.verdict = reader.String(json, "verdict");
  result.duration_ms = reader.Integer(json, "duration_ms");
  for (const Json& check : reader.Array(json, "checks")) {
    result.checks.push_back(ReadCheck(reader, check));
  }
  for (const Json& failure : reader.Array(json, "failures")) {
    if (failure.is_string()) result.failures.push_back(failure.get<std::string>());
  }
  PC_RETURN_IF_ERROR(reader.status());
  return result;
}

TestRecord::TestRecord(Path run_folder, ProgramInfo program, std::string suite, std::string test,
                       system_clock::time_point start)
    : run_folder_(std::move(run_folder)), start_(start) {
  result_.program = std::move(program);
  result_.suite = std::move(suite);
  result_.test = std::move(test);
  result_.started = Timestamp(start_);
}

// Making the folder claims its name: repeats, and programs with a test of the same name, get the
// next one.
absl::Status TestRecord::MakeFolder() {
  if (!folder_.empty()) return absl::OkStatus();
  PC_RETURN_IF_ERROR(MakeFolders(run_folder_));
  const std::string name =
      CheckFileName(folder_name_, "test").ok()
          ? folder_name_
          : Cat(FolderNameFor(result_.suite), ".", FolderNameFor(result_.test));
  for (int number = 1;; ++number) {
    const Path folder = run_folder_ / (number == 1 ? name : Cat(name, ".", number));
    PC_ASSIGN_OR_RETURN(const bool claimed, ClaimFolder(folder));
    if (!claimed) continue;
    folder_ = folder;
    return absl::OkStatus();
  }
}

absl::StatusOr<Path> TestRecord::AddFile(const std::string& stem, std::string_view extension,
                                         std::string_view content) {
  PC_RETURN_IF_ERROR(MakeFolder());
  Path file = folder_ / Cat(stem, extension);
  for (int number = 2; Exists(file); ++number) file = folder_ / Cat(stem, "@", number, extension);
  PC_RETURN_IF_ERROR(WriteFile(file, content));
  return file;
}

absl::Status TestRecord::AddCheck(CheckRecord check) {
  const bool failed = check.verdict == "failed";
  for (const CheckRecord& earlier : result_.checks) {
    // A check in a loop must not grow the record.
    if (!failed && earlier.baseline == check.baseline && earlier.verdict == check.verdict) {
      return absl::OkStatus();
    }
  }
  result_.checks.push_back(std::move(check));
  return failed ? Save() : absl::OkStatus();
}

void TestRecord::AddFailure(std::string message) {
  if (result_.failures.size() >= kMostEntries) return;
  if (message.size() > kLongestFailure) message.replace(kLongestFailure, message.size(), "...");
  result_.failures.push_back(std::move(message));
  Save().IgnoreError();  // Finish will say so.
}

void TestRecord::AddNotice(std::string notice) {
  if (result_.notices.size() < kMostEntries) result_.notices.push_back(std::move(notice));
}

void TestRecord::AddStep(std::string json) {
  if (result_.steps.size() < kMostEntries) result_.steps.push_back(std::move(json));
}

absl::Status TestRecord::Finish(std::string verdict) {
  result_.verdict = std::move(verdict);
  const bool empty = folder_.empty() && result_.checks.empty() && result_.failures.empty() &&
                     result_.steps.empty() && result_.used.empty();
  return empty ? absl::OkStatus() : Save();
}

absl::StatusOr<Path> TestRecord::Folder() {
  PC_RETURN_IF_ERROR(MakeFolder());
  return folder_;
}

absl::Status TestRecord::Save() {
  PC_RETURN_IF_ERROR(MakeFolder());
  result_.duration_ms =
      std::chrono::duration_cast<std::chrono::milliseconds>(system_clock::now() - start_).count();
  return WriteFile(folder_ / kResultFile, DumpJson(ToJson(result_)));
}

}  // namespace panecheck::internal
