// The assertion types that need no desktop.

#include <algorithm>

#include "src/agent/sequences.h"
#include "src/session/assertions.h"

namespace panecheck::internal::session {
namespace {

using Result = absl::StatusOr<Finding>;
using Foresight = std::optional<Foregone>;

std::vector<const ToolCall*> CallsTo(const Asserted& asserted) {
  std::vector<const ToolCall*> calls;
  for (const ToolCall& call : asserted.facts().trace.calls) {
    if (!asserted.keys.Has("tool") || call.tool == asserted.Text("tool") ||
        call.full_name == asserted.Text("tool"))
      calls.push_back(&call);
  }
  return calls;
}

std::string HowOften(const Asserted& asserted) {
  const auto count = static_cast<int64_t>(CallsTo(asserted).size());
  return asserted.keys.Has("tool") ? Cat("It was called ", Plural(count, "time"), ".")
                                   : Cat("The step made ", Plural(count, "call"), ".");
}

template <bool kWanted>
Result ToolCalled(const Asserted& asserted) {
  return Finding{CallsTo(asserted).empty() != kWanted, HowOften(asserted)};
}

absl::StatusOr<int64_t> WholeNumber(const Asserted& asserted, const char* key) {
  if (const std::optional<int64_t> number =
          asserted.keys.Has(key) ? asserted.keys[key].Integer() : 0)
    return *number;
  return Invalid(Cat(Quote(key), " is no whole number."));
}

Result CallCount(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(const int64_t count, WholeNumber(asserted, "count"));
  return Finding{static_cast<int64_t>(CallsTo(asserted).size()) == count, HowOften(asserted)};
}

Result CallOrder(const Asserted& asserted) {
  const std::vector<std::string> names = asserted.keys["sequence"].Texts();
  const std::vector<ToolCall>& calls = asserted.facts().trace.calls;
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

const Record* ArgumentAt(const Record& arguments, const std::string& key) {
  if (arguments.contains(key)) return &At(arguments, key);
  const size_t dot = key.find('.');
  const std::string head = key.substr(0, dot);
  const auto index = static_cast<size_t>(IntegerOf(head).value_or(-1));
  const Record* inner = index < ItemsOf(arguments).size() ? &arguments[index]
                        : arguments.contains(head)        ? &At(arguments, head)
                                                          : nullptr;
  return inner == nullptr || dot == std::string::npos ? inner
                                                      : ArgumentAt(*inner, key.substr(dot + 1));
}

template <bool kPatterns>
Result HasParameters(const Asserted& asserted) {
  const std::vector<Node>& wanted = asserted.keys["params"].items;
  for (const Node& one : wanted) {
    if (kPatterns) PC_RETURN_IF_ERROR(Search(one.text, "").status());
  }
  Finding nearest = {false, HowOften(asserted)};
  size_t fewest = wanted.size() + 1;
  for (const ToolCall* call : CallsTo(asserted)) {
    std::vector<std::string> misses;
    for (const Node& one : wanted) {
      const Record* value = ArgumentAt(call->arguments, one.key);
      if (value != nullptr &&
          (kPatterns ? *Search(one.text, TextForm(*value)) : TextForm(*value) == one.text))
        continue;
      misses.push_back(value == nullptr ? "no " + one.key : Cat(one.key, " ", Brief(*value, 120)));
    }
    if (misses.empty()) return Finding{true, Cat("A call has ", Brief(call->arguments, 200), ".")};
    if (misses.size() < fewest)
      nearest.seen = Cat("The nearest call has ", Join(misses, " and "), ".");
    fewest = std::min(fewest, misses.size());
  }
  return nearest;
}

Result ResultMatches(const Asserted& asserted) {
  PC_RETURN_IF_ERROR(ValueAt({}, asserted.Text("path")).status());
  Finding finding = {false, HowOften(asserted)};
  for (const ToolCall* call : CallsTo(asserted)) {
    const std::optional<std::string> value = *ValueAt(*call, asserted.Text("path"));
    finding = {value == asserted.Text("value"),
               value ? Cat("A result has ", Quote(*value), " there.")
                     : Cat("There is nothing there in ", Quote(call->result), ".")};
    if (finding.holds) break;
  }
  return finding;
}

Result NothingInvented(const Asserted& asserted) {
  for (const ToolCall& call : asserted.facts().trace.calls) {
    if (call.invented && asserted.facts().hidden_tools.count(call.tool) == 0)
      return Finding{false, Cat("There is no tool ", Quote(call.tool), ".")};
  }
  return Finding{true, "Every tool exists."};
}

// The place in the output, or else its end.
std::string Excerpt(const Asserted& asserted, size_t at) {
  const std::string& output = asserted.facts().output;
  if (at != std::string::npos)
    return Cat("The output has it in ", Quote(output.substr(at - std::min<size_t>(at, 60), 200)),
               ".");
  return Cat("The answer is ", Quote(asserted.facts().trace.answer, 400),
             ", and the output also has the calls' results.");
}

template <bool kWanted>
Result OutputContains(const Asserted& asserted) {
  const size_t at = asserted.facts().output.find(asserted.Text("value"));
  return Finding{(at != std::string::npos) == kWanted, Excerpt(asserted, at)};
}

Result OutputMatches(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(const bool found, Search(asserted.Text("pattern"), asserted.facts().output));
  return Finding{found, Excerpt(asserted, std::string::npos)};
}

Result FewTokens(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(const int64_t most, WholeNumber(asserted, "value"));
  const Trace& trace = asserted.facts().trace;
  // Where none are reported, the format counts four bytes of the reply as one.
  const int64_t used =
      trace.tokens ? trace.tokens->total() : static_cast<int64_t>(trace.answer.size()) / 4;
  return Finding{used <= most,
                 Cat("It took ", trace.tokens ? "" : "an estimated ", Plural(used, "token"), ".")};
}

Result Quick(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(const int64_t most, WholeNumber(asserted, "value"));
  const int64_t taken =
      std::chrono::duration_cast<Millis>(asserted.facts().trace.duration.value_or(Micros(0)))
          .count();
  return Finding{taken <= most, Cat("It took ", taken, " ms.")};
}

Result Efficient(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(const int64_t least, WholeNumber(asserted, "value"));
  const int score = Measure(asserted.facts().trace,
                            static_cast<int>(asserted.keys["fewest_calls"].Integer().value_or(1)))
                        .efficiency;
  return Finding{score >= least, Cat("It scores ", score, ".")};
}

Result NoErrorMessages(const Asserted& asserted) {
  const std::vector<std::string>& errors = asserted.facts().errors;
  return Finding{errors.empty(), errors.empty() ? "There was no error." : Join(errors, "\n  ")};
}

Result NoQuestions(const Asserted& asserted) {
  const bool asks = asserted.facts().clarifications > 0;
  return Finding{!asks, Cat("The answer ", Quote(asserted.facts().trace.answer, 400),
                            asks ? " asks the user something." : " asks nothing.")};
}

Result NoRateLimits(const Asserted& asserted) {
  return Finding{
      asserted.facts().rate_limit_hits == 0,
      Cat("The provider answered 429 ", Plural(asserted.facts().rate_limit_hits, "time"), ".")};
}

// The format looks only at a step's first command.
Record FirstCommand(const Asserted& asserted) {
  for (const ToolCall* call : CallsTo(asserted)) {
    Record result = ParseJson(call->result).value_or(nullptr);
    if ((asserted.keys.Has("tool") || EndsWith(call->tool, "_execute")) &&
        result.contains("exit_code"))
      return result;
  }
  return nullptr;
}

Result ExitCodeIs(const Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(const int64_t wanted,
                      WholeNumber(asserted, asserted.keys.Has("value") ? "value" : "expected"));
  const Record command = FirstCommand(asserted);
  return Finding{At(command, "exit_code") == wanted,
                 command.is_null() ? "No command was run."
                                   : Cat("The first command gave ", Brief(command, 300), ".")};
}

Result StreamHas(const Asserted& asserted) {
  const Record command = FirstCommand(asserted);
  const std::string& text =
      StringOf(At(command, StartsWith(asserted.Text("type"), "cli_stderr") ? "stderr" : "stdout"));
  PC_ASSIGN_OR_RETURN(
      const bool found,
      asserted.keys.Has("pattern")
          ? Search(asserted.Text("pattern"), text)
          : absl::StatusOr<bool>(text.find(asserted.Text("value")) != std::string::npos));
  return Finding{found && !command.is_null(), command.is_null() ? "No command was run."
                                                                : Cat("The first command printed ",
                                                                      Quote(text, 400), " there.")};
}

Result FileExists(const Asserted& asserted) {
  constexpr size_t kLargestFile = size_t{256} << 20;
  const Path file = asserted.with.output_folder / ReplaceAll(asserted.Text("path"), "\\", "/");
  if (asserted.Text("path").empty()) return Finding{false, "The path is empty."};
  if (!Exists(file)) return Finding{false, Cat("There is no ", ForDisplay(file), ".")};
  if (!asserted.keys.Has("value") && !asserted.keys.Has("pattern"))
    return Finding{true, Cat(ForDisplay(file), " is there.")};
  PC_ASSIGN_OR_RETURN(const std::string content, ReadFile(file, kLargestFile));
  PC_ASSIGN_OR_RETURN(const bool matches, Search(asserted.Text("pattern"), content));
  return Finding{matches && content.find(asserted.Text("value")) != std::string::npos,
                 Cat(ForDisplay(file), " holds ", Quote(content, 400), ".")};
}

template <bool kHolds>
Foresight IfValueIsEmpty(const Node& keys) {
  return keys["value"].text.empty() ? Foresight({kHolds, "every text contains an empty value"})
                                    : std::nullopt;
}

Foresight IfPatternTakesAll(const Node& keys) {
  const auto takes = [&](const char* text) {
    return Search(keys["pattern"].text, text).value_or(false);
  };
  return takes("") && takes("x") && takes("\n0 \n")
             ? Foresight({true, "its pattern matches any text"})
             : std::nullopt;
}

Foresight IfNoLimit(const Node& keys) {
  const bool fine = keys["value"].Integer().value_or(-1) >= 0 ||
                    keys["value"].text.find("{{") != std::string::npos;
  return fine ? std::nullopt : Foresight({false, "its value is no whole number of 0 or more"});
}

Foresight IfNoScore(const Node& keys) {
  const int64_t least = keys["value"].Integer().value_or(50);
  return least <= 0 || least > 100 ? Foresight({least <= 0, "efficiency is from 0 to 100"})
                                   : IfNoLimit(keys);
}

Foresight IfNoSequence(const Node& keys) {
  return keys["sequence"].items.empty() ? Foresight({false, "its sequence is empty"})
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
       "Some call is to this tool, whether it succeeded or not.",
       {tool},
       {"tool"},
       ToolCalled<true>},
      {"tool_not_called", "No call is.", {tool}, {"tool"}, ToolCalled<false>},
      {"tool_call_count",
       "There are so many calls to it, or to any tool.",
       {tool, {"count", Key::kText, "", {}, {"value"}}},
       {},
       CallCount},
      {"tool_call_order",
       "These come in this order, maybe among others.",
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
       NothingInvented},
      {"output_contains",
       "The calls, their results or the answer have this text.",
       {value},
       {},
       OutputContains<true>,
       IfValueIsEmpty<true>},
      {"output_not_contains",
       "None of them has.",
       {value},
       {},
       OutputContains<false>,
       IfValueIsEmpty<false>},
      {"output_regex",
       "The pattern is found in them.",
       {pattern},
       {},
       OutputMatches,
       IfPatternTakesAll},
      {"max_tokens",
       "The step took at most so many tokens.",
       {limit},
       {"value"},
       FewTokens,
       IfNoLimit},
      {"max_latency_ms", "The step took at most so long.", {limit}, {"value"}, Quick, IfNoLimit},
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

std::vector<AssertionType> OwnTypes() {
  std::vector<AssertionType> types = TypesOfTheFormat();
  types.insert(types.end(),
               {{"min_efficiency",
                 "The step scores at least this.",
                 {{"value"}, {"fewest_calls", Key::kInteger, "How many it needs at best: 1."}},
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
                 true}});
  return types;
}

}  // namespace

std::vector<AssertionType>& AssertionTypes() {
  static auto* const kTypes = new std::vector<AssertionType>(OwnTypes());
  return *kTypes;
}

}  // namespace panecheck::internal::session
