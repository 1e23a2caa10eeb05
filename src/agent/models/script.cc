#include "src/agent/models/script.h"

#include <algorithm>

#include "src/agent/json_path.h"
#include "src/agent/outcomes.h"

namespace panecheck {
namespace internal {
namespace {

constexpr int kScriptVersion = 1;
constexpr const char* kFromKey = "$from";

using NextTurn = std::function<absl::StatusOr<ScriptedTurn>(const ModelRequest&)>;

absl::Status Substitute(Json& reference, const std::vector<ToolCall>& calls) {
  const std::string tool = StringOf(At(reference, kFromKey));
  const std::string path = StringOf(At(reference, "path"));
  const int64_t wanted = IntegerOf(At(reference, "call")).value_or(0);
  PC_ASSIGN_OR_RETURN(const JsonPath parsed, JsonPath::Parse(path));
  const ToolCall* latest = nullptr;
  bool found = false;
  int64_t number = 0;
  for (const ToolCall& call : calls) {
    if (call.tool != tool && call.full_name != tool) continue;
    if (++number != wanted && wanted != 0) continue;
    latest = &call;
    const Json result = ResultAsJson(call);
    const std::vector<const Json*> values = parsed.Select(result);
    if (values.empty()) continue;
    found = true;
    reference = result.is_null() ? Json(call.result) : *values[0];
  }
  if (found) return absl::OkStatus();
  return Error(
      ErrorCode::kModelError,
      Cat("The script wants ", Quote(path), " from a result of ", Quote(tool), ", but ",
          latest == nullptr ? "there was no such call"
                            : "there is nothing at that path in " +
                                  Quote(latest->structured.is_null() ? latest->result
                                                                     : DumpLine(latest->structured),
                                        400),
          "."));
}

absl::Status Resolve(Json& value, const std::vector<ToolCall>& calls) {
  if (value.contains(kFromKey)) return Substitute(value, calls);
  if (!value.is_structured()) return absl::OkStatus();
  for (Json& inner : value) PC_RETURN_IF_ERROR(Resolve(inner, calls));
  return absl::OkStatus();
}

class ScriptClient : public ModelClient {
 public:
  explicit ScriptClient(NextTurn next) : next_(std::move(next)) {}

  absl::StatusOr<Turn> Next(const ModelRequest& request, const Deadline& /*deadline*/) override {
    PC_ASSIGN_OR_RETURN(ScriptedTurn scripted, next_(request));
    Turn turn;
    turn.text = std::move(scripted.text);
    turn.tokens = scripted.tokens;
    for (ScriptedCall& call : scripted.calls) {
      if (request.so_far != nullptr)
        PC_RETURN_IF_ERROR(Resolve(call.arguments, request.so_far->calls));
      turn.calls.push_back({"", call.tool, ArgumentsFrom(call.arguments)});
    }
    return turn;
  }

 private:
  NextTurn next_;
};

Model Scripted(std::function<absl::StatusOr<NextTurn>()> begin) {
  const auto open = [begin = std::move(begin)]() -> absl::StatusOr<std::unique_ptr<ModelClient>> {
    PC_ASSIGN_OR_RETURN(NextTurn next, begin());
    return std::make_unique<ScriptClient>(std::move(next));
  };
  return Model(std::make_shared<ModelSpec>(ModelSpec{std::string(kScriptedName), open}));
}

NextTurn InOrder(std::vector<ScriptedTurn> turns) {
  return [turns = std::move(turns),
          taken = size_t{0}](const ModelRequest&) mutable -> absl::StatusOr<ScriptedTurn> {
    if (taken < turns.size()) return turns[taken++];
    return Error(ErrorCode::kModelError,
                 Cat("The script has ", Plural(static_cast<int64_t>(turns.size()), "turn"),
                     ", and another is needed."),
                 "Each question ends with a turn that has text and no calls.");
  };
}

// Returns an error message for the first unknown member, or "" if all members are known.
std::string UnknownMember(const Json& object, const std::vector<std::string>& known) {
  if (!object.is_object()) return Cat(ShortJson(object, 60), " is not an object.");
  for (const auto& member : MembersOf(object)) {
    if (std::count(known.begin(), known.end(), member.first) != 0) continue;
    return Cat(Quote(member.first), " is not one of ", Join(known, ", "), ".");
  }
  return {};
}

// Returns an error message, or "" on success.
std::string ParseTurn(const Json& written, ScriptedTurn& turn) {
  std::string problem = UnknownMember(written, {"text", "tool", "arguments", "calls", "tokens"});
  if (!problem.empty()) return problem;
  const Json& tokens = At(written, "tokens");
  if (!tokens.is_null()) {
    const auto count = [&](const char* key) {
      return std::clamp<int64_t>(IntegerOf(At(tokens, key)).value_or(0), 0, int64_t{1} << 36);
    };
    turn.tokens = {count("input"), count("cached"), count("output")};
    problem = UnknownMember(tokens, {"input", "cached", "output"});
  }
  turn.text = StringOf(At(written, "text"));
  const auto add = [&](const Json& call) {
    if (StringOf(At(call, "tool")).empty()) problem = "A call needs the name of a \"tool\".";
    turn.calls.push_back({StringOf(At(call, "tool")), At(call, "arguments")});
  };
  if (written.contains("tool") || written.contains("arguments")) add(written);
  for (const Json& call : ItemsOf(At(written, "calls"))) {
    if (std::string unknown = UnknownMember(call, {"tool", "arguments"}); !unknown.empty())
      return unknown;
    add(call);
  }
  const bool empty = turn.calls.empty() && !At(written, "text").is_string();
  return empty ? R"(It needs a "text", a "tool" or a list of "calls".)" : problem;
}

absl::StatusOr<NextTurn> ReadScript(const Path& file) {
  PC_ASSIGN_OR_RETURN(const Json script, ReadJsonFile(file));
  const Json& version = At(script, "version");
  if (!version.is_null() && version != kScriptVersion) {
    return Error(ErrorCode::kFileError,
                 Cat("The script ", ForDisplay(file), " has the version ", ShortJson(version, 20),
                     ", and this panecheck reads ", kScriptVersion, "."));
  }
  auto turns = ParseScript(script.is_array() ? script : At(script, "turns"));
  if (turns.ok()) return InOrder(*std::move(turns));
  return Error(ErrorCode::kFileError,
               Cat("In the script ", ForDisplay(file), ": ", MessageOf(turns.status())));
}

}  // namespace

absl::StatusOr<std::vector<ScriptedTurn>> ParseScript(const Json& turns) {
  if (!turns.is_array()) return Invalid("There is no list of \"turns\".");
  std::vector<ScriptedTurn> script;
  for (const Json& written : turns) {
    const std::string problem = ParseTurn(written, script.emplace_back());
    if (!problem.empty()) return Invalid(Cat("Turn ", script.size(), ": ", problem));
  }
  return script;
}

Json ArgumentsFrom(const Json& written) {
  if (written.is_null() || (written.is_string() && Trimmed(StringOf(written)).empty()))
    return Json::object();
  std::optional<Json> parsed = ParseJson(StringOf(written));
  return parsed && parsed->is_object() ? *std::move(parsed) : Json(written);
}

}  // namespace internal

using internal::NextTurn;

ScriptedTurn Calls(std::string tool, nlohmann::json arguments) {
  ScriptedTurn turn;
  turn.calls.push_back({std::move(tool), std::move(arguments)});
  return turn;
}

ScriptedTurn Says(std::string text) { return {{}, std::move(text)}; }

nlohmann::json FromResult(std::string_view tool, std::string_view path, int call) {
  return {{internal::kFromKey, tool}, {"path", path}, {"call", call}};
}

Model ScriptedModel(std::vector<ScriptedTurn> turns) {
  return internal::Scripted([turns = std::move(turns)] { return internal::InOrder(turns); });
}

Model ScriptedModelFromFile(Utf8Path file) {
  return internal::Scripted([file = std::move(file)] { return internal::ReadScript(file); });
}

Model ScriptedModelFrom(
    std::function<ScriptedTurn(const std::string& prompt, const Trace& so_far)> next) {
  const NextTurn ask = [next = std::move(next)](const internal::ModelRequest& request) {
    const auto prompt = std::find_if(
        request.messages.rbegin(), request.messages.rend(),
        [](const auto& message) { return message.kind == internal::Message::kPrompt; });
    static const Trace* const kNothing = new Trace;
    return next(prompt->inputs[0].text, *(request.so_far != nullptr ? request.so_far : kNothing));
  };
  return internal::Scripted([ask] { return ask; });
}

Model ScriptedJudge(bool holds, std::string reason) {
  const std::string verdict = internal::DumpLine({{"holds", holds}, {"reason", std::move(reason)}});
  return ScriptedModelFrom([verdict](const std::string&, const Trace&) { return Says(verdict); });
}

}  // namespace panecheck
