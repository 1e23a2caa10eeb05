#include "src/session/assertions.h"

#include <re2/re2.h>

#include <thread>

#include "src/agent/json_path.h"

namespace panecheck::internal::session {
namespace {

const Node& Parts(const Node& assertion) {
  return assertion[assertion.Has("anyOf") ? "anyOf" : assertion.Has("allOf") ? "allOf" : "not"];
}

// A pattern is no template, since braces mean something in it. One that names a variable is.
absl::Status ExpandAll(Node& node, Scope& scope) {
  for (Node& item : node.items) PC_RETURN_IF_ERROR(ExpandAll(item, scope));
  if (node.kind != Node::kText || node.key == "description") return absl::OkStatus();
  const absl::StatusOr<std::string> text = scope.Expand(node);
  if (text.ok()) node.text = *text;
  return EndsWith(node.key, "pattern") && HintOf(text.status()).empty() ? absl::OkStatus()
                                                                        : text.status();
}

class Evaluation {
 public:
  explicit Evaluation(const Surroundings& with) : with_(with) {}

  bool polled() const { return polled_; }

  struct Outcome {
    Finding finding;
    int line;
  };

  absl::StatusOr<Outcome> Run(const Node& assertion, bool tentative) {
    if (assertion.Has("type")) return Leaf(assertion, tentative);
    const Node& parts = Parts(assertion);
    std::string seen;
    absl::Status trouble;
    for (const Node& part : parts.items) {
      absl::StatusOr<Outcome> outcome = Run(part, tentative || parts.key != "allOf");
      // That one of the alternatives is not on the screen does not keep another from holding.
      if (!outcome.ok() && parts.key == "anyOf" && MayPass(outcome.status())) {
        trouble.Update(outcome.status());
        continue;
      }
      PC_RETURN_IF_ERROR(outcome.status());
      const Finding& finding = outcome->finding;
      if (parts.key == "not")
        return Outcome{
            {!finding.holds, (finding.holds ? "This holds, and must not: " : "") + finding.seen},
            assertion.line};
      if (finding.holds == (parts.key == "anyOf")) return outcome;
      seen += ReplaceAll(Cat("\nline ", outcome->line, ": ", finding.seen), "\n", "\n  ");
    }
    PC_RETURN_IF_ERROR(trouble);
    return Outcome{{parts.key == "allOf",
                    (parts.key == "allOf" ? "all of these:" : "None of these holds:") + seen},
                   assertion.line};
  }

 private:
  absl::StatusOr<Outcome> Leaf(const Node& assertion, bool tentative) {
    const AssertionType& type = *FindAssertionType(assertion["type"].text);
    if (expanded_.count(&assertion) == 0)
      PC_RETURN_IF_ERROR(ExpandAll(expanded_[&assertion] = assertion, with_.scope));
    const Node& keys = expanded_[&assertion];
    polled_ |= type.polls;
    if (type.polls || findings_.count(&assertion) == 0) {
      absl::StatusOr<Finding> finding = type.check({keys, with_, tentative});
      if (!finding.ok()) {
        return AtLine(assertion.line, Error(CodeOf(finding.status()),
                                            Cat(Summary(keys), " cannot be checked.\n  ",
                                                MessageOf(finding.status())),
                                            HintOf(finding.status())));
      }
      findings_[&assertion] = {finding->holds, Cat(Summary(keys), "\n  ", finding->seen)};
    }
    return Outcome{findings_[&assertion], assertion.line};
  }

  const Surroundings& with_;
  bool polled_ = false;
  std::map<const Node*, Node> expanded_;
  std::map<const Node*, Finding> findings_;
};

}  // namespace

WorldMaker& TheWorldMaker() {
  static WorldMaker maker = nullptr;
  return maker;
}

const AssertionType* FindAssertionType(const std::string& name) {
  for (const AssertionType& type : AssertionTypes()) {
    if (type.name == name) return &type;
  }
  return nullptr;
}

std::string UnknownTypeMessage(const std::string& name) {
  std::vector<std::string> names;
  for (const AssertionType& type : AssertionTypes()) names.push_back(type.name);
  return Cat("There is no assertion type ", Quote(name, 60), ", so this can never pass.",
             DidYouMean(name, names),
             TheWorldMaker() == nullptr ? " Those about the desktop need panecheck::tools, and "
                                          "<panecheck/tools.h> to be included."
                                        : "");
}

absl::Status Evaluate(const Node& assertion, const Surroundings& with) {
  Evaluation evaluation(with);
  const Deadline deadline(with.timeout);
  for (;; std::this_thread::sleep_for(Millis(20))) {
    const bool last = deadline.expired();
    const absl::StatusOr<Evaluation::Outcome> outcome = evaluation.Run(assertion, false);
    if (outcome.ok() && outcome->finding.holds) return absl::OkStatus();
    if (evaluation.polled() && !last && (outcome.ok() || MayPass(outcome.status()))) continue;
    PC_RETURN_IF_ERROR(outcome.status());
    return AtLine(outcome->line,
                  Error(ErrorCode::kMismatch,
                        outcome->finding.seen +
                            (evaluation.polled() ? Cat(" (", deadline.Waited(), ")") : "")));
  }
}

std::string Summary(const Node& assertion) {
  if (!assertion.Has("type")) return Parts(assertion).key;
  std::vector<std::string> keys;
  for (const Node& member : assertion.items) {
    if (member.key != "type" && member.key != "description")
      keys.push_back(Cat(member.key, ": ", Brief(member.ToJson(), 120)));
  }
  return keys.empty() ? assertion["type"].text
                      : Cat(assertion["type"].text, " {", Join(keys, ", "), "}");
}

std::string TextForm(const Record& value) {
  if (value.is_string()) return StringOf(value);
  if (value.is_number_float() && IntegerOf(value) &&
      static_cast<double>(*IntegerOf(value)) == value.get<double>())
    return Cat(*IntegerOf(value));
  if (!value.is_structured()) return DumpLine(value);
  std::vector<std::string> parts;
  for (auto item = value.begin(); item != value.end(); ++item)
    parts.push_back((value.is_object() ? item.key() + ":" : "") + TextForm(*item));
  return value.is_object() ? Cat("map[", Join(parts, " "), "]") : Cat("[", Join(parts, ", "), "]");
}

absl::StatusOr<std::optional<std::string>> ValueAt(const ToolCall& call, const std::string& path) {
  PC_ASSIGN_OR_RETURN(const JsonPath parsed, JsonPath::Parse(path));
  const Record first_part =
      ParseJson(call.content.empty() ? call.result : call.content[0].text).value_or(nullptr);
  for (const Record* root : {&first_part, &call.structured}) {
    Record found = Record::array();
    for (const Record* value :
         root->is_null() ? std::vector<const Record*>() : parsed.Select(*root))
      found.push_back(*value);
    if (!found.empty()) return TextForm(parsed.has_one_target() ? found[0] : found);
  }
  return std::nullopt;
}

absl::StatusOr<bool> Search(const std::string& pattern, const std::string& text) {
  const RE2 compiled(pattern, RE2::Quiet);
  if (compiled.ok()) return RE2::PartialMatch(text, compiled);
  return Invalid(Cat("The pattern ", Quote(pattern), " is not valid RE2: ", compiled.error(), "."));
}

std::string OutputOf(const Answered& answered) {
  constexpr size_t kLongestResult = 10'000;
  std::string output;
  auto call = answered.trace.calls.begin();
  for (size_t round = 0; round < answered.turns.size(); ++round) {
    const size_t count = answered.turns[round].calls.size();
    if (count > 0) output += Cat("\n[Iteration ", round + 1, ": ", count, " tool(s) to execute]\n");
    for (size_t i = 0; i < count && call != answered.trace.calls.end(); ++i, ++call) {
      Record result = {{"content", Record::array()}};
      std::vector<Content> parts = call->content;
      if (parts.empty()) parts.push_back({"text", call->result});
      for (Content& part : parts) {
        part.data.clear();  // Any short word occurs somewhere in a picture's base64.
        result["content"].push_back(ToBlock(part));
      }
      if (!call->structured.is_null()) result["structuredContent"] = call->structured;
      if (call->outcome != CallOutcome::kSuccess) result["isError"] = true;
      const std::string text = DumpLine(result);
      output += Cat("\n[tool_usage ", i + 1, "/", count, "] ", call->tool, "\n\n[tool_response] ",
                    text.substr(0, kLongestResult), text.size() > kLongestResult ? "...\n" : "\n");
    }
  }
  return output + answered.trace.answer;
}

}  // namespace panecheck::internal::session
