#include "src/agent/recording/drift.h"

#include <re2/re2.h>

#include <deque>

#include "src/base/line_diff.h"
#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

std::vector<std::string> LinesOf(const Json& value) {
  constexpr size_t kMostLines = 2000;
  // A recorded secret must look the same as a live one, or it would seem to have changed.
  static const RE2* const kMask = new RE2(R"(\{\{secret:\d+\}\}|"\{\{int:secret:\d+\}\}")");
  std::string text =
      Redacted(value.is_string() ? StringOf(value)
                                 : value.dump(1, ' ', false, Json::error_handler_t::replace));
  RE2::GlobalReplace(&text, *kMask, "[secret]");
  std::vector<std::string> lines = Split(text, '\n');
  lines.resize(std::min(lines.size(), kMostLines));
  return lines;
}

// Returns the parts of a result that are compared. Pictures are left to screen checks.
std::vector<Json> PartsOf(const ToolCall& call, const std::deque<RE2>& ignored) {
  const auto read = [&](std::string text) -> Json {
    for (const RE2& pattern : ignored) RE2::GlobalReplace(&text, pattern, "0");
    std::optional<Json> json = ParseJson(text);
    return json && json->is_structured() ? *std::move(json) : Json(std::move(text));
  };
  std::vector<Json> parts;
  if (!call.structured.is_null())
    parts.push_back(ignored.empty() ? call.structured : read(DumpLine(call.structured)));
  if (call.content.empty()) parts.push_back(read(call.result));
  for (const Content& content : call.content) {
    Json part =
        content.type == "text"
            ? read(content.text)
            : Json{{"type", content.type}, {"uri", content.uri}, {"text", read(content.text)}};
    if (call.structured.is_null() || part != parts[0]) parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace

std::string FormatDifference(const Json& recorded, const Json& live) {
  constexpr size_t kLinesShown = 16;
  constexpr size_t kLead = 60;
  std::vector<std::string> before = LinesOf(recorded);
  std::vector<std::string> after = LinesOf(live);
  // A long line is shown from a little before its first change.
  for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    auto same = static_cast<size_t>(
        std::mismatch(before[i].begin(), before[i].end(), after[i].begin(), after[i].end()).first -
        before[i].begin());
    if (same <= 3 * kLead || before[i] == after[i]) continue;
    for (same -= kLead; (before[i][same] & 0xC0) == 0x80;) ++same;
    before[i].replace(0, same, "...");
    after[i].replace(0, same, "...");
  }
  const std::vector<std::string> lines = DiffLines(before, after, 1);
  std::string text;
  for (size_t i = 0; i < std::min(lines.size(), kLinesShown); ++i)
    text += "\n" + LastLines(lines[i].substr(0, 2000), 1, "    ");
  return lines.size() > kLinesShown ? text + "\n    ..." : text;
}

std::vector<std::string> ToolChanges(const Json& recorded, const Json& live) {
  std::map<std::string, std::pair<const Json*, const Json*>> tools;
  for (const Json& tool : ItemsOf(recorded)) tools[StringOf(At(tool, "name"))].first = &tool;
  for (const Json& tool : ItemsOf(live)) tools[StringOf(At(tool, "name"))].second = &tool;
  std::vector<std::string> changes;
  for (const auto& [name, both] : tools) {
    const auto [before, now] = both;
    if (before == nullptr || now == nullptr) {
      changes.push_back(
          Cat("The tool ", Quote(name), before == nullptr ? " is new." : " is no longer offered."));
      continue;
    }
    for (const auto& [member, noun] :
         {std::pair("description", "description"), std::pair("inputSchema", "schema")}) {
      if (At(*before, member) == At(*now, member)) continue;
      changes.push_back(Cat("The ", noun, " of ", Quote(name), " has changed:",
                            FormatDifference(At(*before, member), At(*now, member))));
    }
  }
  return changes;
}

void KeepMembersOf(const Json& model, Json& value) {
  for (size_t i = 0;
       model.is_array() && value.is_array() && i < std::min(model.size(), value.size()); ++i)
    KeepMembersOf(model[i], value[i]);
  if (!model.is_object() || !value.is_object()) return;
  for (auto member = value.begin(); member != value.end();) {
    if (model.contains(member.key())) KeepMembersOf(model[member.key()], *member);
    member = model.contains(member.key()) ? std::next(member) : value.erase(member);
  }
}

absl::StatusOr<std::string> ResultChange(const ToolCall& recorded, const ToolCall& live,
                                         const std::vector<std::string>& ignored,
                                         const CallTimes& times, Rebinder& rebinder) {
  std::deque<RE2> patterns;
  for (const std::string& pattern : ignored) {
    if (patterns.emplace_back(pattern, RE2::Quiet).ok()) continue;
    return Invalid(Cat("The pattern ", Quote(pattern),
                       " of ignore_in_results is not valid RE2: ", patterns.back().error(), "."));
  }
  std::vector<Json> before = PartsOf(recorded, patterns);
  std::vector<Json> now = PartsOf(live, patterns);
  before.resize(std::max(before.size(), now.size()), "");
  now.resize(before.size(), "");
  const SentIds sent(live.tool, recorded.arguments, live.arguments);
  std::string change;
  for (size_t i = 0; i < before.size(); ++i) {
    if (rebinder.Learn(live.tool, before[i], now[i], sent)) continue;
    // The model may use the live times later, so the rebinder has seen those first.
    const std::string text = WithRecordedTimes(DumpLine(before[i]), DumpLine(now[i]), times);
    const Json same_times = ParseJson(text).value_or(now[i]);
    if (!change.empty()) continue;
    if (Rebinder again = rebinder; !again.Learn(live.tool, before[i], same_times, sent))
      change = FormatDifference(before[i], same_times) + again.wrong_id();
  }
  return change;
}

}  // namespace panecheck::internal
