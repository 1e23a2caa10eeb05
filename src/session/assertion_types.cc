// The assertion types that need no desktop.

#include <algorithm>

#include "src/agent/recording/drift.h"
#include "src/agent/sequences.h"
#include "src/session/assertions.h"

namespace panecheck::internal::session {
namespace {

using Result = absl::StatusOr<Finding>;
using Prediction = std::optional<KnownResult>;

std::vector<const ToolCall*> CallsTo(const AssertionCall& assertion) {
  std::vector<const ToolCall*> calls;
  for (const ToolCall& call : assertion.facts().trace.calls) {
    if (!assertion.keys.Has("tool") || call.tool == assertion.Text("tool") ||
        call.full_name == assertion.Text("tool"))
      calls.push_back(&call);
  }
  return calls;
}

std::string HowOften(const AssertionCall& assertion) {
  const auto count = static_cast<int64_t>(CallsTo(assertion).size());
  return assertion.keys.Has("tool") ? Cat("It was called ", Plural(count, "time"), ".")
                                    : Cat("The step made ", Plural(count, "call"), ".");
}

template <bool kWanted>
Result ToolCalled(const AssertionCall& assertion) {
  return Finding{CallsTo(assertion).empty() != kWanted, HowOften(assertion)};
}

absl::StatusOr<int64_t> WholeNumber(const AssertionCall& assertion, const char* key) {
  if (const std::optional<int64_t> number =
          assertion.keys.Has(key) ? assertion.keys[key].Integer() : 0)
    return *number;
  return Invalid(Cat(Quote(key), " is not a whole number."));
}

Result CallCount(const AssertionCall& assertion) {
  PC_ASSIGN_OR_RETURN(const int64_t count, WholeNumber(assertion, "count"));
  return Finding{static_cast<int64_t>(CallsTo(assertion).size()) == count, HowOften(assertion)};
}

Result CallOrder(const AssertionCall& assertion) {
  const std::vector<std::string> names = assertion.keys["sequence"].Texts();
  const std::vector<ToolCall>& calls = assertion.facts().trace.calls;
  const size_t found = MatchSequence(SequenceMode::kInOrder, names.size(), calls.size(),
                                     [&](size_t name, size_t call) {
                                       return calls[call].tool == names[name] ||
                                              calls[call].full_name == names[name];
                                     })
                           .expected.value_or(names.size());
  if (names.empty() || found == names.size())
    return Finding{!names.empty(),
                   names.empty() ? "The sequence is empty." : "They came in this order."};
  return Finding{false,
                 Cat("There was no call to ", Quote(names[found]),
                     found == 0 ? "." : Cat(" after that to ", Quote(names[found - 1]), "."))};
}

const Json* ArgumentAt(const Json& arguments, const std::string& key) {
  if (arguments.contains(key)) return &At(arguments, key);
  const size_t dot = key.find('.');
  const std::string head = key.substr(0, dot);
  const auto index = static_cast<size_t>(IntegerOf(head).value_or(-1));
  const Json* inner = index < ItemsOf(arguments).size() ? &arguments[index]
                      : arguments.contains(head)        ? &At(arguments, head)
                                                        : nullptr;
  return inner == nullptr || dot == std::string::npos ? inner
                                                      : ArgumentAt(*inner, key.substr(dot + 1));
}

template <bool kPatterns>
Result HasParameters(const AssertionCall& assertion) {
  const std::vector<Node>& wanted = assertion.keys["params"].items;
  for (const Node& one : wanted) {
    if (kPatterns) PC_RETURN_IF_ERROR(SearchText(one.text, "").status());
  }
  Finding nearest = {false, HowOften(assertion)};
  size_t fewest = wanted.size() + 1;
  for (const ToolCall* call : CallsTo(assertion)) {
    std::vector<std::string> misses;
    for (const Node& one : wanted) {
      const Json* value = ArgumentAt(call->arguments, one.key);
      if (value != nullptr &&
          (kPatterns ? *SearchText(one.text, TextForm(*value)) : TextForm(*value) == one.text))
        continue;
      misses.push_back(value == nullptr ? "no " + one.key
                                        : Cat(one.key, " ", ShortJson(*value, 120)));
    }
    if (misses.empty())
      return Finding{true, Cat("A call has ", ShortJson(call->arguments, 200), ".")};
    if (misses.size() < fewest)
      nearest.seen = Cat("The nearest call has ", Join(misses, " and "), ".");
    fewest = std::min(fewest, misses.size());
  }
  return nearest;
}

Result ResultMatches(const AssertionCall& assertion) {
  PC_RETURN_IF_ERROR(ValueAt({}, assertion.Text("path")).status());
  Finding finding = {false, HowOften(assertion)};
  for (const ToolCall* call : CallsTo(assertion)) {
    const std::optional<std::string> value = *ValueAt(*call, assertion.Text("path"));
    finding = {value == assertion.Text("value"),
               value ? Cat("A result has ", Quote(*value), " there.")
                     : Cat("There is nothing there in ", Quote(call->result), ".")};
    if (finding.holds) break;
  }
  return finding;
}

Result OutcomeIs(const AssertionCall& assertion) {
  const std::string& wanted = assertion.Text("value");
  Finding finding = {false, HowOften(assertion)};
  for (const ToolCall* call : CallsTo(assertion)) {
    finding = {wanted == Cat(call->outcome) ||
                   (wanted == "error" && EndsWith(Cat(call->outcome), "error")),
               Cat("The call to ", Quote(call->tool), " ended in ", call->outcome, ": ",
                   Quote(call->result, 300), ".")};
    if (!finding.holds) break;
  }
  return finding;
}

Result ResultHas(const AssertionCall& assertion) {
  const bool by_pattern = assertion.keys.Has("pattern");
  if (by_pattern) PC_RETURN_IF_ERROR(SearchText(assertion.Text("pattern"), "").status());
  Finding finding = {false, HowOften(assertion)};
  for (const ToolCall* call : CallsTo(assertion)) {
    const std::string text = PlainTextOf(*call);
    finding = {by_pattern ? *SearchText(assertion.Text("pattern"), text)
                          : text.find(assertion.Text("value")) != std::string::npos,
               Cat("The result of ", Quote(call->tool), " is ", Quote(text, 400), ".")};
    if (finding.holds) break;
  }
  return finding;
}

Result ResultIsLike(const AssertionCall& assertion) {
  const Json wanted = assertion.keys["value"].ToJson();
  const Json recorded_ids = assertion.keys["ids"].ToJson();
  ToolCall expected;
  expected.result = wanted.is_structured() ? DumpLine(wanted) : assertion.Text("value");
  Finding finding = {false, HowOften(assertion)};
  for (const ToolCall* call : CallsTo(assertion)) {
    Json whole =
        call->structured.is_null() ? ParseJson(call->result).value_or(nullptr) : call->structured;
    KeepMembersOf(wanted, whole);
    ToolCall seen;
    seen.result = wanted.is_structured() && whole.is_structured() ? DumpLine(whole) : call->result;
    // An id that the call has sent must come back unchanged.
    seen.tool = call->tool;
    seen.arguments = expected.arguments = call->arguments;
    Rebinder rebinder;
    for (const auto& [name, id] : MembersOf(recorded_ids)) {
      if (expected.arguments.contains(name)) expected.arguments[name] = id;
      rebinder.NoteUse(id, name);
    }
    PC_ASSIGN_OR_RETURN(
        const std::string change,
        ResultChange(expected, seen, {}, {assertion.keys["at"].Integer(), SecondsNow()}, rebinder));
    finding = {change.empty(), Cat("The result of ", Quote(call->tool),
                                   change.empty() ? " is like that." : " differs:", change)};
    if (finding.holds) break;
  }
  return finding;
}

Prediction IfNothingIsExpected(const Node& keys) {
  if (keys["value"].ToJson() != Json::object()) return std::nullopt;
  return KnownResult{true, "its value has no members to compare"};
}

Result NoInventedTools(const AssertionCall& assertion) {
  for (const ToolCall& call : assertion.facts().trace.calls) {
    if (call.invented && assertion.facts().hidden_tools.count(call.tool) == 0)
      return Finding{false, Cat("There is no tool ", Quote(call.tool), ".")};
  }
  return Finding{true, "Every tool exists."};
}

// Quotes the output around position `at`, or the final answer if `at` is npos.
std::string Excerpt(const AssertionCall& assertion, size_t at) {
  const std::string& output = assertion.facts().output;
  if (at != std::string::npos)
    return Cat("The output has it in ", Quote(output.substr(at - std::min<size_t>(at, 60), 200)),
               ".");
  return Cat("The answer is ", Quote(assertion.facts().trace.answer, 400),
             ", and the output also has the calls' results.");
}

template <bool kWanted>
Result OutputContains(const AssertionCall& assertion) {
  const size_t at = assertion.facts().output.find(assertion.Text("value"));
  return Finding{(at != std::string::npos) == kWanted, Excerpt(assertion, at)};
}

Result OutputMatches(const AssertionCall& assertion) {
  PC_ASSIGN_OR_RETURN(const bool found,
                      SearchText(assertion.Text("pattern"), assertion.facts().output));
  return Finding{found, Excerpt(assertion, std::string::npos)};
}

Result FewTokens(const AssertionCall& assertion) {
  PC_ASSIGN_OR_RETURN(const int64_t most, WholeNumber(assertion, "value"));
  const Trace& trace = assertion.facts().trace;
  // If the provider reports no tokens, agent-benchmark counts one token per four bytes of answer.
  const int64_t used =
      trace.tokens ? trace.tokens->total() : static_cast<int64_t>(trace.answer.size()) / 4;
  return Finding{used <= most,
                 Cat("It took ", trace.tokens ? "" : "an estimated ", Plural(used, "token"), ".")};
}

Result Quick(const AssertionCall& assertion) {
  PC_ASSIGN_OR_RETURN(const int64_t most, WholeNumber(assertion, "value"));
  const int64_t taken =
      std::chrono::duration_cast<Millis>(assertion.facts().trace.duration.value_or(Micros(0)))
          .count();
  return Finding{taken <= most, Cat("It took ", taken, " ms.")};
}

Result Efficient(const AssertionCall& assertion) {
  PC_ASSIGN_OR_RETURN(const int64_t least, WholeNumber(assertion, "value"));
  const int score = Measure(assertion.facts().trace,
                            static_cast<int>(assertion.keys["fewest_calls"].Integer().value_or(1)))
                        .efficiency;
  return Finding{score >= least, Cat("It scores ", score, ".")};
}

Result NoErrorMessages(const AssertionCall& assertion) {
  const std::vector<std::string>& errors = assertion.facts().errors;
  return Finding{errors.empty(), errors.empty() ? "There was no error." : Join(errors, "\n  ")};
}

Result NoQuestions(const AssertionCall& assertion) {
  const bool asks = assertion.facts().clarifications > 0;
  return Finding{!asks, Cat("The answer ", Quote(assertion.facts().trace.answer, 400),
                            asks ? " asks the user something." : " asks nothing.")};
}

Result NoRateLimits(const AssertionCall& assertion) {
  return Finding{
      assertion.facts().rate_limit_hits == 0,
      Cat("The provider answered 429 ", Plural(assertion.facts().rate_limit_hits, "time"), ".")};
}

// The agent-benchmark format checks only the first command of a step.
Json FirstCommand(const AssertionCall& assertion) {
  for (const ToolCall* call : CallsTo(assertion)) {
    Json result = ParseJson(call->result).value_or(nullptr);
    if ((assertion.keys.Has("tool") || EndsWith(call->tool, "_execute")) &&
        result.contains("exit_code"))
      return result;
  }
  return nullptr;
}

Result ExitCodeIs(const AssertionCall& assertion) {
  PC_ASSIGN_OR_RETURN(const int64_t wanted,
                      WholeNumber(assertion, assertion.keys.Has("value") ? "value" : "expected"));
  const Json command = FirstCommand(assertion);
  return Finding{At(command, "exit_code") == wanted,
                 command.is_null() ? "No command was run."
                                   : Cat("The first command gave ", ShortJson(command, 300), ".")};
}

Result StreamHas(const AssertionCall& assertion) {
  const Json command = FirstCommand(assertion);
  const std::string& text =
      StringOf(At(command, StartsWith(assertion.Text("type"), "cli_stderr") ? "stderr" : "stdout"));
  PC_ASSIGN_OR_RETURN(
      const bool found,
      assertion.keys.Has("pattern")
          ? SearchText(assertion.Text("pattern"), text)
          : absl::StatusOr<bool>(text.find(assertion.Text("value")) != std::string::npos));
  return Finding{found && !command.is_null(), command.is_null() ? "No command was run."
                                                                : Cat("The first command printed ",
                                                                      Quote(text, 400), " there.")};
}

Result FileExists(const AssertionCall& assertion) {
  constexpr size_t kLargestFile = size_t{256} << 20;
  const Path file = assertion.with.output_folder / ReplaceAll(assertion.Text("path"), "\\", "/");
  if (assertion.Text("path").empty()) return Finding{false, "The path is empty."};
  if (!Exists(file)) return Finding{false, Cat("There is no ", ForDisplay(file), ".")};
  if (!assertion.keys.Has("value") && !assertion.keys.Has("pattern"))
    return Finding{true, Cat(ForDisplay(file), " is there.")};
  PC_ASSIGN_OR_RETURN(const std::string content, ReadFile(file, kLargestFile));
  PC_ASSIGN_OR_RETURN(const bool matches, SearchText(assertion.Text("pattern"), content));
  return Finding{matches && content.find(assertion.Text("value")) != std::string::npos,
                 Cat(ForDisplay(file), " holds ", Quote(content, 400), ".")};
}

template <bool kHolds>
Prediction IfValueIsEmpty(const Node& keys) {
  return keys["value"].text.empty() ? Prediction({kHolds, "every text contains an empty value"})
                                    : std::nullopt;
}

Prediction IfPatternTakesAll(const Node& keys) {
  const auto takes = [&](const char* text) {
    return SearchText(keys["pattern"].text, text).value_or(false);
  };
  return takes("") && takes("x") && takes("\n0 \n")
             ? Prediction({true, "its pattern matches any text"})
             : std::nullopt;
}

Prediction IfNoLimit(const Node& keys) {
  const bool fine = keys["value"].Integer().value_or(-1) >= 0 ||
                    keys["value"].text.find("{{") != std::string::npos;
  return fine ? std::nullopt : Prediction({false, "its value is not a whole number of 0 or more"});
}

Prediction IfNoScore(const Node& keys) {
  const int64_t least = keys["value"].Integer().value_or(50);
  return least <= 0 || least > 100 ? Prediction({least <= 0, "efficiency is from 0 to 100"})
                                   : IfNoLimit(keys);
}

Prediction IfNoSequence(const Node& keys) {
  return keys["sequence"].items.empty() ? Prediction({false, "its sequence is empty"})
                                        : std::nullopt;
}

std::vector<AssertionType> TypesOfTheFormat() {
  const Key tool = {"tool"};
  const Key value = {"value", Key::kText, "", {}, {"text", "substring"}};
  const Key limit = {"value", Key::kText, "", {}, {"max", "count"}};
  const Key pattern = {"pattern", Key::kText, "RE2.", {}, {"value", "regex"}};
  const Key params = {"params", Key::kTextMap};
  return {
      {"tool_called",
       "The tool was called, with or without success.",
       {tool},
       {"tool"},
       ToolCalled<true>},
      {"tool_not_called", "No call is.", {tool}, {"tool"}, ToolCalled<false>},
      {"tool_call_count",
       "The number of calls to the tool, or to any tool, is this.",
       {tool, {"count", Key::kText, "", {}, {"value"}}},
       {},
       CallCount},
      {"tool_call_order",
       "These tools were called in this order. Other calls may come between them.",
       {{"sequence", Key::kTexts}},
       {},
       CallOrder,
       IfNoSequence},
      {"tool_param_equals",
       "One call has all these arguments.",
       {tool, params},
       {"tool"},
       HasParameters<false>},
      {"tool_param_matches_regex",
       "One call has arguments in which these patterns are found.",
       {tool, params},
       {"tool"},
       HasParameters<true>},
      {"tool_result_matches_json",
       "One result has this value at this JSONPath.",
       {tool, {"path"}, value},
       {"tool", "path"},
       ResultMatches},
      {"no_hallucinated_tools",
       "The agent has every tool that it called.",
       {},
       {},
       NoInventedTools},
      {"output_contains",
       "The calls, their results or the answer have this text.",
       {value},
       {},
       OutputContains<true>,
       IfValueIsEmpty<true>},
      {"output_not_contains",
       "Neither the calls, nor their results, nor the answer have this text.",
       {value},
       {},
       OutputContains<false>,
       IfValueIsEmpty<false>},
      {"output_regex",
       "The pattern is found in the calls, their results or the answer.",
       {pattern},
       {},
       OutputMatches,
       IfPatternTakesAll},
      {"max_tokens",
       "The step took at most this many tokens.",
       {limit},
       {"value"},
       FewTokens,
       IfNoLimit},
      {"max_latency_ms",
       "The step took at most this many milliseconds.",
       {limit},
       {"value"},
       Quick,
       IfNoLimit},
      {"no_error_messages",
       "No tool was invented, no call was broken, and the model answered in time.",
       {},
       {},
       NoErrorMessages},
      {"no_clarification_questions",
       "The judge finds no question to the user in the answer.",
       {},
       {},
       NoQuestions},
      {"no_rate_limit_errors", "The provider never answered 429.", {}, {}, NoRateLimits},
      {"cli_exit_code_equals",
       "The first command ended with this status.",
       {tool, {"value"}, {"expected"}},
       {},
       ExitCodeIs},
      {"cli_stdout_contains", "Its standard output has this text.", {tool, value}, {}, StreamHas},
      {"cli_stderr_contains", "Its standard error has this text.", {tool, value}, {}, StreamHas},
      {"cli_stdout_regex",
       "The pattern is found in its standard output.",
       {tool, pattern},
       {},
       StreamHas}};
}

std::vector<AssertionType> AllTypes() {
  std::vector<AssertionType> types = TypesOfTheFormat();
  types.insert(
      types.end(),
      {{"tool_outcome",
        "There is a call, and each call to the tool, or to any tool, had this outcome.",
        {{"tool"},
         {"value",
          Key::kText,
          "",
          {},
          {"outcome"},
          {"success", "error", "validation_error", "execution_error", "protocol_error"}}},
        {"value"},
        OutcomeIs},
       {"tool_result_contains",
        "One result of the tool, or of any tool, has this text.",
        {{"tool"}, {"value"}},
        {"value"},
        ResultHas,
        IfValueIsEmpty<true>},
       {"tool_result_regex",
        "The pattern is found in one such result.",
        {{"tool"}, {"pattern", Key::kText, "RE2."}},
        {"pattern"},
        ResultHas,
        IfPatternTakesAll},
       {"tool_result_like",
        "One result equals this value, apart from ids, current times and members that the "
        "value lacks.",
        {{"tool"},
         {"value", Key::kAnything},
         {"ids", Key::kAnything, "The arguments that were ids when the value was recorded."},
         {"at", Key::kInteger, "The Unix time at which the value was recorded."}},
        {"value"},
        ResultIsLike,
        IfNothingIsExpected},
       {"min_efficiency",
        "The step scores at least this.",
        {{"value"},
         {"fewest_calls", Key::kInteger,
          "The smallest number of calls that can do the task. The default is 1."}},
        {"value"},
        Efficient,
        IfNoScore},
       {"file_exists",
        "The file is there, and has any value and pattern in it.",
        {{"path", Key::kText, "From OUTPUT_DIR."},
         {"value", Key::kText, "", {}, {"contains"}},
         {"pattern"}},
        {"path"},
        FileExists,
        nullptr,
        AssertionType::kForFiles}});
  for (AssertionType& type : DesktopAssertionTypes()) types.push_back(std::move(type));
  return types;
}

}  // namespace

const std::vector<AssertionType>& AssertionTypes() {
  static const auto* const kTypes = new std::vector<AssertionType>(AllTypes());
  return *kTypes;
}

}  // namespace panecheck::internal::session
