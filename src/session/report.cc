#include "src/session/report.h"

#include <algorithm>

#include "src/base/secrets.h"
#include "src/results/announcements.h"

namespace panecheck::internal::session {
namespace {

constexpr int kReportVersion = 1;

Millis TimeOf(const StepResult& step) {
  return std::chrono::duration_cast<Millis>(step.trace.duration.value_or(Millis(0)));
}
const char* VerdictOf(const StepResult& step) {
  return step.passed ? "passed" : step.failures.empty() ? "not run" : "failed";
}
// Text from a file or a model stays text, on a terminal and in a Markdown viewer.
std::string Cell(const std::string& text, size_t limit) {
  std::string cell = Quote(text, limit);
  cell = ReplaceAll(cell.substr(1, cell.size() - 2), "\\\"", "\"");
  for (const std::string special : {"|", "<", "[", "`", "*"})
    cell = ReplaceAll(std::move(cell), special, Cat("\\", special));
  return cell;
}

std::string Table(const std::vector<std::vector<std::string>>& rows) {
  const auto length = [](const std::string& text) { return DecodeUtf8(text).value_or(U"").size(); };
  std::vector<size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], length(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      text += Cat("| ", row[i], std::string(widths[i] - length(row[i]) + 1, ' '));
    text += "|\n";
    if (&row != rows.data()) continue;
    for (const size_t width : widths) text += "|" + std::string(width + 2, '-');
    text += "|\n";
  }
  return text;
}

struct Totals {
  int passed = 0;
  int tests = 0;
  std::optional<int64_t> tokens;
  Millis time{0};
  int efficiency = 0;
  int scored = 0;

  void Add(const StepResult& step) {
    tests += step.counts ? 1 : 0;
    passed += step.counts && step.passed ? 1 : 0;
    if (step.trace.tokens) tokens = tokens.value_or(0) + step.trace.tokens->total();
    time += TimeOf(step);
    efficiency += std::max(step.efficiency, 0);
    scored += step.efficiency >= 0 ? 1 : 0;
  }
};

// In the order in which they first ran.
std::vector<std::pair<std::string, Totals>> ByAgent(const std::vector<CaseResult>& results) {
  std::vector<std::pair<std::string, Totals>> agents;
  for (const CaseResult& result : results) {
    const auto known = std::find_if(agents.begin(), agents.end(), [&](const auto& agent) {
      return agent.first == result.what.AgentName();
    });
    Totals& totals =
        (known == agents.end() ? agents.emplace_back(result.what.AgentName(), Totals()) : *known)
            .second;
    for (const StepResult& step : result.steps) totals.Add(step);
  }
  return agents;
}

std::string FailuresIn(const StepResult& step) {
  std::string text;
  for (const Failure& failure : step.failures)
    text += Cat(ForDisplay(failure.file), ":", failure.line, ": Failure in ", Quote(step.name),
                "\n", failure.message, "\n");
  return text;
}

}  // namespace

std::string SessionOf(const CaseResult& result) {
  return result.what.file->scenario ? result.what.file->scenario->id
                                    : Cat(result.what.plan().file.filename().string(), ": ",
                                          result.what.plan().session["name"].text);
}

Record WithoutSecrets(Record value) {
  if (value.is_string()) return Concealed(StringOf(value));
  if (!value.is_structured()) return value;
  if (At(value, "auth", "email").is_string()) value["auth"]["email"] = "[secret]";
  for (auto item = value.begin(); item != value.end(); ++item) {
    *item = value.is_object() && item->is_string() && NamesASecretMember(item.key())
                ? Record("[secret]")
                : WithoutSecrets(std::move(*item));
  }
  return value;
}

Record CallsToJson(const Trace& trace) {
  constexpr size_t kLongestResult = 100'000;
  Record calls = Record::array();
  for (const ToolCall& call : trace.calls) {
    calls.push_back(
        {{"tool", call.tool},
         {"server", call.server},
         {"arguments", call.arguments},
         {"outcome", Cat(call.outcome)},
         {"result", call.result.substr(0, kLongestResult)},
         {"duration_ms", static_cast<double>(call.duration.value_or(Millis(0)).count()) / 1000}});
  }
  return calls;
}

Record StepToJson(const StepResult& step) {
  Record json = {{"name", step.name},
                 {"line", step.line},
                 {"verdict", VerdictOf(step)},
                 {"setup", !step.counts},
                 {"retries", step.retries},
                 {"prompt", step.prompt},
                 {"answer", step.trace.answer},
                 {"reason", step.reason},
                 {"calls", CallsToJson(step.trace)},
                 {"duration_ms", TimeOf(step).count()},
                 {"failures", Record::array()},
                 {"assertions", Record::array()}};
  json["tokens"] = step.trace.tokens ? Record(step.trace.tokens->total()) : Record();
  json["efficiency"] = step.efficiency >= 0 ? Record(step.efficiency) : Record();
  for (const Failure& failure : step.failures)
    json["failures"].push_back(
        {{"file", ForDisplay(failure.file)}, {"line", failure.line}, {"message", failure.message}});
  for (const StepResult::Assertion& one : step.assertions)
    json["assertions"].push_back({{"type", one.type}, {"line", one.line}, {"passed", one.passed}});
  return WithoutSecrets(std::move(json));
}

std::string FailuresOf(const CaseResult& result) {
  std::string text;
  for (const StepResult& step : result.steps) text += FailuresIn(step);
  return text;
}

std::vector<std::string> RemarksOn(const CaseResult& result) {
  std::vector<std::string> remarks;
  for (const StepResult& step : result.steps) {
    if (step.passed && step.retries > 0)
      remarks.push_back(Cat(Quote(step.name), " passed only at attempt ", step.retries + 1, "."));
    if (step.passed && !step.reason.empty())
      remarks.push_back(Cat(Quote(step.name), " is met: ", Quote(step.reason, 1000)));
  }
  const auto left =
      std::count_if(result.steps.begin(), result.steps.end(),
                    [](const StepResult& step) { return !step.passed && step.failures.empty(); });
  if (left > 0 && !result.repeats)
    remarks.push_back(Cat("Not run after that: ", Plural(left, "step"), "."));
  if (result.repeats) remarks.push_back(Cat(*result.repeats, "."));
  return remarks;
}

std::string ResultTable(const std::vector<CaseResult>& results) {
  const std::vector<std::pair<std::string, Totals>> agents = ByAgent(results);
  std::vector<std::vector<std::string>> rows = {{"Test"}};
  for (const auto& agent : agents) rows[0].push_back(Cell(agent.first, 30));
  std::map<std::tuple<const SessionFile*, size_t, int, std::string>, size_t> places;
  const auto row_for = [&](const CaseResult& result, int line,
                           const std::string& name) -> std::vector<std::string>& {
    const auto [place, fresh] =
        places.try_emplace({result.what.file.get(), result.what.session, line, name}, rows.size());
    if (fresh) rows.emplace_back(rows[0].size())[0] = name;
    return rows[place->second];
  };
  for (const CaseResult& result : results) {
    const auto column = static_cast<size_t>(
        1 + (std::find_if(agents.begin(), agents.end(),
                          [&](auto& agent) { return agent.first == result.what.AgentName(); }) -
             agents.begin()));
    row_for(result, 0, Cell(SessionOf(result), 70))[column] =
        result.repeats ? Cat(result.repeats->passes, " of ", result.repeats->runs, " runs") : "";
    for (const StepResult& step : result.steps) {
      if (!step.counts && step.passed) continue;
      row_for(result, step.line, "- " + Cell(step.name, 68))[column] =
          Cat(step.passed             ? "pass"
              : step.failures.empty() ? "not run"
                                      : "FAIL",
              step.retries > 0 ? Cat(", attempt ", step.retries + 1) : "");
    }
  }
  const size_t first_total = rows.size();
  for (const char* name : {"Pass rate", "Tokens", "Time", "Efficiency"}) rows.push_back({name});
  for (const auto& [name, totals] : agents) {
    rows[first_total].push_back(Cat(totals.passed, "/", totals.tests, " (",
                                    100 * totals.passed / std::max(totals.tests, 1), "%)"));
    rows[first_total + 1].push_back(totals.tokens ? Cat(*totals.tokens) : "-");
    rows[first_total + 2].push_back(FormatDuration(totals.time));
    rows[first_total + 3].push_back(totals.scored > 0 ? Cat(totals.efficiency / totals.scored)
                                                      : "-");
  }
  return Table(rows);
}

std::string MarkdownReport(const std::vector<CaseResult>& results, const std::string& summary) {
  const auto block = [](const std::string& text) {
    return "\n    " + ReplaceAll(Trimmed(text), "\n", "\n    ") + "\n";
  };
  std::string text = "# Session results\n\n" + ResultTable(results);
  for (const CaseResult& result : results) {
    const std::string details = FailuresOf(result) + Join(RemarksOn(result), "\n");
    if (!details.empty())
      text += Cat("\n## ", Cell(SessionOf(result), 200), ", ", Cell(result.what.AgentName(), 60),
                  "\n", block(details));
  }
  return Concealed(summary.empty() ? text : text + "\n## A model's summary\n" + block(summary));
}

std::string JUnitReport(const std::vector<CaseResult>& results) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"panecheck\">\n";
  const auto seconds = [](Millis time) {
    return FormatFixed(static_cast<double>(time.count()) / 1000, 3);
  };
  for (const CaseResult& result : results) {
    const std::string name = XmlEscaped(Cat(result.what.suite, ".", result.what.name));
    std::string cases;
    std::map<std::string, int> counts;
    for (const StepResult& step : result.steps) {
      if (!step.counts && step.passed) continue;
      ++counts[VerdictOf(step)];
      cases += Cat("    <testcase classname=\"", name, "\" name=\"", XmlEscaped(step.name),
                   "\" file=\"", XmlEscaped(ForDisplay(result.what.plan().file)), "\" line=\"",
                   step.line, "\" time=\"", seconds(TimeOf(step)), "\">");
      if (!step.passed && step.failures.empty())
        cases += "<skipped message=\"An earlier step has stopped the session.\"/>";
      if (!step.passed && !step.failures.empty()) {
        cases += Cat("<failure message=\"", XmlEscaped(Split(step.failures[0].message, '\n')[0]),
                     "\">", XmlEscaped(FailuresIn(step)), "</failure>");
      }
      cases += "</testcase>\n";
    }
    xml += Cat("  <testsuite name=\"", name, "\" tests=\"",
               counts["passed"] + counts["failed"] + counts["not run"], "\" failures=\"",
               counts["failed"], "\" skipped=\"", counts["not run"], "\" time=\"",
               seconds(result.time), "\">\n", cases, "  </testsuite>\n");
  }
  return Concealed(xml + "</testsuites>\n");
}

Record JsonReport(const std::vector<CaseResult>& results, bool passed) {
  Record report = {{"version", kReportVersion},
                   {"passed", passed},
                   {"agents", Record::array()},
                   {"sessions", Record::array()}};
  for (const auto& [name, totals] : ByAgent(results)) {
    report["agents"].push_back(
        {{"name", name},
         {"tests", totals.tests},
         {"passed", totals.passed},
         {"duration_ms", totals.time.count()},
         {"tokens", totals.tokens ? Record(*totals.tokens) : Record()},
         {"efficiency", totals.scored > 0 ? Record(totals.efficiency / totals.scored) : Record()}});
  }
  for (const CaseResult& result : results) {
    Record& json = report["sessions"].emplace_back(
        Record{{"name", Cat(result.what.suite, ".", result.what.name)},
               {"file", ForDisplay(result.what.plan().file)},
               {"session", result.what.plan().session["name"].text},
               {"agent", result.what.AgentName()},
               {"passed", result.passed},
               {"folder", ForDisplay(result.folder)},
               {"steps", Record::array()}});
    for (const StepResult& step : result.steps) json["steps"].push_back(StepToJson(step));
    if (const auto& rate = result.repeats) {
      json["repeats"] = {{"runs", rate->runs},
                         {"passes", rate->passes},
                         {"k", rate->k},
                         {"pass_at_k", rate->pass_at_k},
                         {"pass_hat_k", rate->pass_hat_k}};
    }
  }
  return report;
}

}  // namespace panecheck::internal::session
