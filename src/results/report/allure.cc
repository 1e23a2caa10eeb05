#include "src/results/report/allure.h"

#include <absl/time/time.h>

#include "src/base/text.h"
#include "src/image/png.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

const char* StatusFor(const Json& verdict) {
  if (verdict == "passed" || verdict == "answered" || verdict == "success") return "passed";
  if (verdict == "skipped" || verdict == "not run") return "skipped";
  return verdict == "crashed" || verdict == "running" ? "broken" : "failed";
}

Json Pair(const std::string& name, const Json& value) {
  return {{"name", name}, {"value", value.is_string() ? StringOf(value) : DumpLine(value)}};
}

// Metrics vary between runs, so they are "excluded": Allure must not use them to identify a test.
Json Metrics(const Json& steps) {
  std::map<std::string, int64_t> sums;
  int64_t scored = 0;
  for (const Json& step : ItemsOf(steps)) {
    for (const Json& call : ItemsOf(At(step, "calls"))) {
      const Json& outcome = At(call, "outcome");
      ++sums["total_calls"];
      sums["valid_calls"] += outcome == "success" ? 1 : 0;
      sums["invalid_calls"] += outcome == "validation_error" ? 1 : 0;
      sums["failed_calls"] += outcome == "execution_error" || outcome == "protocol_error" ? 1 : 0;
    }
    for (const char* name : {"tokens", "efficiency", "duration_ms"}) {
      if (const std::optional<int64_t> value = IntegerOf(At(step, name)))
        sums[name] += std::clamp<int64_t>(*value, 0, INT32_MAX);
    }
    scored += At(step, "efficiency").is_number() ? 1 : 0;
  }
  if (scored > 0) sums["efficiency"] /= scored;
  Json parameters = Json::array();
  for (const auto& [name, sum] : sums) parameters.emplace_back(Pair(name, sum))["excluded"] = true;
  return parameters;
}

Json Steps(const Attempt& attempt, int64_t start) {
  Json steps = Json::array();
  const auto millis = [](const Json& value) {
    return std::clamp<int64_t>(IntegerOf(value).value_or(0), 0, INT32_MAX);
  };
  for (const Json& action : ItemsOf(At(attempt.result, "actions"))) {
    const int64_t at = start + millis(At(action, "at_ms"));
    steps.push_back({{"name", StringOf(At(action, "what"))},
                     {"status", At(action, "failed") == true ? "failed" : "passed"},
                     {"stage", "finished"},
                     {"start", at},
                     {"stop", at + millis(At(action, "duration_ms"))}});
  }
  for (const Json& step : ItemsOf(At(attempt.result, "steps"))) {
    Json& made = steps.emplace_back(Json{{"name", StringOf(At(step, "name"))},
                                         {"status", StatusFor(At(step, "verdict"))},
                                         {"stage", "finished"},
                                         {"parameters", Metrics(Json::array({step}))}});
    for (const char* name : {"prompt", "answer"})
      made["parameters"].push_back(Pair(name, At(step, name)));
    for (const Json& call : ItemsOf(At(step, "calls"))) {
      made["steps"].push_back({{"name", StringOf(At(call, "tool"))},
                               {"status", StatusFor(At(call, "outcome"))},
                               {"stage", "finished"},
                               {"parameters", Json::array({Pair("arguments", At(call, "arguments")),
                                                           Pair("result", At(call, "result"))})}});
    }
  }
  return steps;
}

absl::StatusOr<Json> Attachments(const Attempt& attempt, const std::string& id,
                                 const Path& folder) {
  Json attachments = Json::array();
  for (const Path& file :
       attempt.folder.empty() ? std::vector<Path>() : ListFolder(attempt.folder)) {
    const std::string name = file.filename().string();
    const bool picture = file.extension() == ".png";
    if ((!picture && file.extension() != ".txt") || attempt.File(name).empty()) continue;
    const std::string source =
        Cat(id, "-", attachments.size(), "-attachment", file.extension().string());
    PC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file, kLargestPngFile));
    PC_RETURN_IF_ERROR(WriteFile(folder / source, bytes));
    attachments.push_back(
        {{"name", name}, {"source", source}, {"type", picture ? "image/png" : "text/plain"}});
  }
  return attachments;
}

absl::Status WriteAttempt(const Attempt& attempt, const Path& folder) {
  const std::string history =
      Cat(attempt.Text("program"), "/", attempt.name(), "@", attempt.Text("variant"));
  const std::string id =
      Cat(Checksum(history), "-", Checksum(attempt.Text("started") + attempt.Text("process")));
  absl::Time started = absl::UnixEpoch();
  absl::ParseTime(absl::RFC3339_full, attempt.Text("started"), &started, nullptr);
  const int64_t start = std::clamp<int64_t>(absl::ToUnixMillis(started), 0, INT64_MAX / 2);
  PC_ASSIGN_OR_RETURN(Json attachments, Attachments(attempt, id, folder));
  Json result = {
      {"uuid", id},
      {"historyId", history},
      {"testCaseId", attempt.name()},
      {"fullName", attempt.name()},
      {"name", attempt.Text("test")},
      {"status", StatusFor(At(attempt.result, "verdict"))},
      {"stage", "finished"},
      {"start", start},
      {"stop", start + std::clamp<int64_t>(IntegerOf(At(attempt.result, "duration_ms")).value_or(0),
                                           0, INT32_MAX)},
      {"labels", Json::array({Pair("parentSuite", attempt.Text("program")),
                              Pair("suite", attempt.Text("suite")), Pair("framework", "panecheck"),
                              Pair("language", "c++")})},
      {"parameters", Metrics(At(attempt.result, "steps"))},
      {"steps", Steps(attempt, start)},
      {"attachments", std::move(attachments)}};
  for (const char* name : {"agent", "variant"}) {
    if (!attempt.Text(name).empty()) result["parameters"].push_back(Pair(name, attempt.Text(name)));
  }
  std::vector<std::string> failures;
  if (attempt.Text("verdict") == "crashed")
    failures.emplace_back("The process crashed or was killed.");
  for (const Json& failure : ItemsOf(At(attempt.result, "failures")))
    failures.push_back(StringOf(failure));
  if (!failures.empty())
    result["statusDetails"] = {{"message", Split(failures[0], '\n')[0]},
                               {"trace", Join(failures, "\n\n")}};
  return WriteFile(folder / (id + "-result.json"), DumpLine(result));
}

}  // namespace

absl::Status WriteAllureResults(const std::vector<TestOutcome>& outcomes, const Path& folder) {
  for (const TestOutcome& outcome : outcomes) {
    for (const Attempt* attempt : outcome.attempts)
      PC_RETURN_IF_ERROR(WriteAttempt(*attempt, folder));
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal
