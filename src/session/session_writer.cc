#include "src/session/session_writer.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "src/agent/outcomes.h"
#include "src/agent/recording/masks.h"
#include "src/agent/recording/times.h"
#include "src/agent/recording/tokens.h"
#include "src/agent/secret_arguments.h"
#include "src/agent/tool_registry.h"
#include "src/base/secrets.h"
#include "src/session/assertions.h"

namespace panecheck::internal::session {
namespace {

struct ResultLeaf {
  std::string path;
  std::string key;
  const Json* value;
  int depth;
};

// Leaves out the members whose names JSONPath would need to quote.
void GatherLeaves(const ResultLeaf& at, std::vector<ResultLeaf>& leaves) {
  if (!at.value->is_structured()) return leaves.push_back(at);
  int index = 0;
  for (auto item = at.value->begin(); item != at.value->end(); ++item, ++index) {
    if (at.value->is_array()) {
      GatherLeaves({Cat(at.path, "[", index, "]"), at.key, &*item, at.depth + 1}, leaves);
    } else if (RE2::FullMatch(item.key(), R"([A-Za-z_]\w*)")) {
      GatherLeaves({Cat(at.path, ".", item.key()), item.key(), &*item, at.depth + 1}, leaves);
    }
  }
}

std::vector<ResultLeaf> LeavesOf(const Json& result) {
  std::vector<ResultLeaf> leaves;
  if (result.is_structured()) GatherLeaves({"$", "", &result, 0}, leaves);
  return leaves;
}

// Whether a text is likely to differ in the next run.
bool MayVary(const std::string& text) {
  const std::vector<std::string_view> tokens = Tokens(text);
  const auto varies = [](std::string_view token) {
    return LooksRandom(token) || IsDistinctive(token);
  };
  return std::any_of(tokens.begin(), tokens.end(), varies) || HasTime(text) ||
         RE2::PartialMatch(text, R"((?i)\b(tmp|temp)[/\\]|\d ?ms\b)");
}

bool HasSecret(const std::string& text, const std::string& secret) {
  return ReplaceSecret(text, secret, "").size() != text.size();
}

// Leaves out secrets, and with `is_desktop` what depends on the machine or is only advice.
Json WithoutIncidentals(const Json& value, bool is_desktop) {
  if (value.is_string()) return ReplaceAll(StringOf(value), "{{", "\\{{");
  if (!value.is_structured()) return value;
  Json kept = value.is_array() ? Json::array() : Json::object();
  for (const auto& member : value.items()) {
    if (value.is_array()) {
      kept.push_back(WithoutIncidentals(member.value(), is_desktop));
    } else if (!NamesASecretMember(member.key()) &&
               StringOf(member.value()).find(Dots(1)) == std::string::npos &&
               !(is_desktop &&
                 RE2::FullMatch(member.key(),
                                "ok|success|hint|error|id|pid|handle|bounds|click|origin|[xy]"))) {
      kept[member.key()] = WithoutIncidentals(member.value(), is_desktop);
    }
  }
  return kept;
}

// YAML takes JSON, which reads better with spaces.
std::string FlowText(const Json& value) {
  if (!value.is_structured()) return DumpLine(value);
  std::vector<std::string> parts;
  for (auto item = value.begin(); item != value.end(); ++item) {
    const bool is_word = value.is_object() && RE2::FullMatch(item.key(), R"([a-zA-Z_]\w*)");
    const std::string part =
        value.is_array() ? FlowText(*item)
                         : Cat(is_word ? item.key() : DumpLine(item.key()), ": ", FlowText(*item));
    const bool leads = is_word && (item.key() == "type" || item.key() == "name");
    parts.insert(leads ? parts.begin() : parts.end(), part);
  }
  return value.is_array() ? Cat("[", Join(parts, ", "), "]") : Cat("{", Join(parts, ", "), "}");
}

}  // namespace

absl::Status SessionWriter::CheckFile(const Path& file, bool replace) {
  if (file.extension() != ".yaml" && file.extension() != ".yml")
    return Invalid("The name of a session file ends in .yaml.");
  if (!Exists(file) || replace) return absl::OkStatus();
  return Invalid(Cat("The file ", ForDisplay(file), " exists."),
                 "Name another one, or pass --force to replace it.");
}

absl::Status SessionWriter::Add(const std::string& tool, const Json& arguments,
                                const Reply& reply) {
  const std::lock_guard lock(mutex_);
  const Json& meta = At(reply.result, "_meta");
  for (const std::string& secret : SecretArguments(arguments, At(meta, kSecretArgumentsKey)))
    NoteSecret(secret);
  for (const std::string& secret : TypedPasswords(arguments)) NoteSecret(secret);
  for (const std::string& secret : LikelySecretsIn({{"arguments", arguments}, {"params", server_}}))
    NoteSecret(secret);
  const Json& lasting =
      At(meta, kReplayArgumentsKey).is_object() ? At(meta, kReplayArgumentsKey) : arguments;
  Step step;
  step.time = SecondsNow();
  step.call.tool = tool;
  step.call.server = "server";
  TakeReply(reply, step.call);
  std::vector<ToolCall> judged = {step.call};
  PC_RETURN_IF_ERROR(JudgeResults(judged, {}));
  step.call.outcome = judged[0].outcome;
  step.call.content.clear();
  step.call.arguments = arguments;
  step.result = step.call.structured.is_null() ? ParseJson(step.call.result).value_or(nullptr)
                                               : step.call.structured;
  step.arguments = WithVariables(lasting.is_object() ? lasting : Json::object(), "");
  steps_.push_back(std::move(step));
  NoteSecretsInResult(steps_.back());
  return WriteFile(file_, Text());
}

// If a call has already sent such a secret, it came from the user and not from the server.
void SessionWriter::NoteSecretsInResult(const Step& step) {
  for (const std::string& secret :
       LikelySecretsIn({{"params", step.result}, {"result", step.call.result}})) {
    const auto sent_it = [&](const Step& one) {
      return HasSecret(DumpLine(one.arguments), secret);
    };
    if (std::any_of(steps_.begin(), steps_.end(), sent_it)) AddVariableForSecret(secret);
    if (secrets_.count(secret) == 0) issued_.insert(secret);
  }
}

// A secret that a result has given is extracted like any other value.
void SessionWriter::NoteSecret(const std::string& secret) {
  const auto gave_it = [&](const Step& step) {
    return step.call.result.find(secret) != std::string::npos;
  };
  if (secret.size() >= 12 && std::any_of(steps_.begin(), steps_.end(), gave_it)) return;
  if (issued_.count(secret) != 0 && !VariableFor(secret, "secret").empty()) return;
  AddVariableForSecret(secret);
}

void SessionWriter::AddVariableForSecret(const std::string& secret) {
  secrets_.try_emplace(
      secret, secrets_.empty() ? "SESSION_SECRET" : Cat("SESSION_SECRET_", secrets_.size() + 1));
}

// Finds the result that the value has come from, and makes that step extract it.
std::string SessionWriter::VariableFor(const std::string& value, const std::string& key) {
  if (const auto known = variables_.find(value); known != variables_.end()) return known->second;
  const auto extract = [&](Step& step, Json extractor) {
    const std::string name = Cat(AsciiUpper(Join(WordsOfName(key.empty() ? "value" : key), "_")),
                                 "_", variables_.size() + 1);
    extractor.update({{"tool", step.call.tool}, {"variable_name", name}});
    step.extractors.push_back(std::move(extractor));
    return variables_[value] = name;
  };
  const bool is_unusual =
      LooksRandom(value) || issued_.count(value) != 0 || (NamesAnId(key) && IsDistinctive(value));
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    for (const ResultLeaf& leaf : LeavesOf(step->result)) {
      if (TextForm(*leaf.value) == value && (is_unusual || (NamesAnId(key) && NamesAnId(leaf.key))))
        return extract(*step, {{"type", "jsonpath"}, {"path", leaf.path}});
    }
    const std::string& text = step->call.result;
    const size_t at = is_unusual ? text.find(value) : std::string::npos;
    if (at == std::string::npos) continue;
    // The pattern has the words before the value, back to the last one with a digit.
    std::string lead;
    RE2::PartialMatch(text.substr(0, at), R"((?:^|[^\w-])([^\d\n]{0,30})$)", &lead);
    const std::string pattern = Cat(lead.size() == at ? "^" : "",
                                    ReplaceAll(RE2::QuoteMeta(lead), "\\ ", " "), R"(([\w-]+))");
    if (GroupIn(step->call, pattern).value_or(std::nullopt) == value)
      return extract(*step, {{"type", "regex"}, {"pattern", pattern}});
  }
  return "";
}

Json SessionWriter::WithVariables(const Json& value, const std::string& key) {
  if (value.is_structured()) {
    Json made = value;
    for (auto item = made.begin(); item != made.end(); ++item)
      *item = WithVariables(*item, made.is_object() ? item.key() : key);
    return made;
  }
  if (!value.is_string() && !value.is_number_integer()) return value;
  if (NamesAnId(key) || LooksRandom(TextForm(value)) || issued_.count(TextForm(value)) != 0) {
    const std::string name = VariableFor(TextForm(value), key);
    if (!name.empty()) return Cat("{{", name, "}}");
  }
  std::string text = ReplaceAll(TextOfLeaf(value), "{{", "\\{{");
  for (const std::string& secret : issued_) {
    if (!HasSecret(text, secret)) continue;
    const std::string name = VariableFor(secret, "secret");
    if (name.empty()) NoteSecret(secret);
    if (!name.empty()) text = ReplaceSecret(std::move(text), secret, Cat("{{", name, "}}"));
  }
  if (!value.is_string()) return value;
  for (const std::string_view token : Tokens(StringOf(value))) {
    const std::string name = LooksRandom(token) ? VariableFor(std::string(token), "") : "";
    if (!name.empty()) text = ReplaceAll(std::move(text), token, Cat("{{", name, "}}"));
  }
  return text;
}

// A secret may become known after it was first used, so this is applied each time the file is
// written.
std::string SessionWriter::Literal(std::string text) const {
  std::vector<std::pair<std::string, std::string>> names(secrets_.begin(), secrets_.end());
  for (const auto& [name, path] : folders_) names.emplace_back(path, name);
  // The longest comes first, because one secret may contain another.
  std::stable_sort(names.begin(), names.end(),
                   [](auto& a, auto& b) { return a.first.size() > b.first.size(); });
  for (const auto& [value, name] : names) {
    const std::string quoted = DumpLine(ReplaceAll(value, "{{", "\\{{"));
    // A short secret would also match parts of other words.
    text = value.size() < (IntegerOf(value) ? 3U : 4U)
               ? ReplaceAll(std::move(text), quoted, Cat("\"{{", name, "}}\""))
               : ReplaceSecret(std::move(text), quoted.substr(1, quoted.size() - 2),
                               Cat("{{", name, "}}"));
  }
  return text;
}

// A variable can stand only in a string. A run converts it back by the tool's schema.
Json SessionWriter::WithSecretsAsText(Json value) const {
  if (value.is_number_integer() && secrets_.count(TextOfLeaf(value)) != 0) return TextOfLeaf(value);
  if (!value.is_structured()) return value;
  for (Json& item : value) item = WithSecretsAsText(std::move(item));
  return value;
}

// Whether `value` has a secret that Literal() cannot replace with a variable.
bool SessionWriter::ShowsASecret(const Json& value) const {
  const std::string text = TextOfLeaf(value);
  return WithSecretsAsText(value) != value || !LikelySecretsIn({{"params", text}}).empty() ||
         std::any_of(issued_.begin(), issued_.end(),
                     [&](const std::string& secret) { return HasSecret(text, secret); });
}

// Asserts the outcome and the whole result, as far as that is short and has no secret.
Json SessionWriter::AssertionsFor(const Step& step) const {
  constexpr size_t kLongestResult = 4000;
  const bool failed = step.call.outcome != CallOutcome::kSuccess;
  Json assertions =
      failed ? Json::array({{{"type", "tool_outcome"}, {"value", "error"}}}) : Json::array();
  const Json whole =
      WithoutIncidentals(step.result.is_structured() ? step.result : Json(step.call.result),
                         At(server_, "type") == "panecheck");
  const std::string text = whole.is_string() ? StringOf(whole) : DumpLine(whole);
  if (text.empty() || text == "{}") return assertions;
  if (text.size() > kLongestResult || ShowsASecret(whole))
    return failed ? assertions : AssertionsOnParts(step);
  assertions.push_back({{"type", "tool_result_like"}, {"value", whole}});
  const std::vector<std::string_view> tokens = Tokens(text);
  for (const auto& [name, id] : MembersOf(step.call.arguments)) {
    const std::string word = TextOfLeaf(id);
    if (variables_.count(word) != 0 && std::count(tokens.begin(), tokens.end(), word) != 0)
      assertions.back()["ids"][name] = id;
  }
  if (HasTime(text)) assertions.back()["at"] = step.time;
  return assertions;
}

// Asserts the first parts of the result that are likely to be the same in each run.
Json SessionWriter::AssertionsOnParts(const Step& step) const {
  constexpr size_t kMostAssertions = 12;
  constexpr size_t kLongestValue = 200;
  const auto lasts = [&](const std::string& text) {
    return !Trimmed(text).empty() && text.size() <= kLongestValue && !MayVary(text) &&
           variables_.count(text) == 0 && text.find(Dots(1)) == std::string::npos &&
           text.find("{{") == std::string::npos && !ShowsASecret(text);
  };
  Json assertions = Json::array();
  for (const std::string& line :
       step.result.is_structured() ? std::vector<std::string>() : Split(step.call.result, '\n')) {
    if (lasts(line) && assertions.size() < kMostAssertions)
      assertions.push_back({{"type", "tool_result_contains"}, {"value", line}});
  }
  std::vector<ResultLeaf> leaves = LeavesOf(step.result);
  std::stable_sort(leaves.begin(), leaves.end(),
                   [](auto& a, auto& b) { return a.depth < b.depth; });
  for (const ResultLeaf& leaf : leaves) {
    const bool is_incidental =
        NamesAnId(leaf.key) || NamesADuration(leaf.key) || NamesASecretMember(leaf.key) ||
        IsPinOrPassword(leaf.key, TextOfLeaf(*leaf.value)) || ShowsASecret(*leaf.value) ||
        leaf.value->is_null() ||
        RE2::FullMatch(
            leaf.key,
            "ok|success|action|hint|message|[xy]|(click|center)[XY]|width|height|bounds|click");
    if (is_incidental || !lasts(TextForm(*leaf.value)) || assertions.size() == kMostAssertions)
      continue;
    assertions.push_back({{"type", "tool_result_matches_json"},
                          {"tool", step.call.tool},
                          {"path", leaf.path},
                          {"value", *leaf.value}});
  }
  return assertions;
}

std::string SessionWriter::Text() const {
  std::string text;
  if (!desktop_.is_null()) text += Cat("desktop: ", FlowText(desktop_), "\n");
  Json server = server_;
  server["name"] = "server";
  text += Cat("servers:\n  - ", Literal(FlowText(server)),
              "\nsessions:\n  - name: Recorded\n    tests:\n");
  int number = 0;
  for (const Step& step : steps_) {
    text += Cat("      - name: ", DumpLine(Cat(++number, ". ", step.call.tool)),
                "\n        call:\n          tool: ", DumpLine(step.call.tool), "\n");
    if (!step.arguments.empty())
      text +=
          Cat("          arguments: ", Literal(FlowText(WithSecretsAsText(step.arguments))), "\n");
    for (const auto& [key, list] :
         {std::pair("extractors", step.extractors), std::pair("assertions", AssertionsFor(step))}) {
      if (!list.empty()) text += Cat("        ", key, ":\n");
      for (const Json& item : list) text += Cat("          - ", Literal(FlowText(item)), "\n");
    }
  }
  std::set<std::string> unset;
  std::string name;
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, R"([^\\]\{\{(\w+)\}\})", &name);)
    unset.insert(name);
  for (const auto& [value, extracted] : variables_) unset.erase(extracted);
  for (const auto& [variable, path] : folders_) unset.erase(variable);
  return Cat("# Recorded tool calls. Run them with: panecheck run FILE\n",
             unset.empty() ? ""
                           : Cat("# Set these environment variables first: ",
                                 Join({unset.begin(), unset.end()}, ", "), "\n"),
             text);
}

}  // namespace panecheck::internal::session
