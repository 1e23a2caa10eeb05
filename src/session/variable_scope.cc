#include "src/session/variable_scope.h"

#include <re2/re2.h>

#include "absl/strings/cord.h"
#include "src/base/secrets.h"

namespace panecheck::internal::session {
namespace {

constexpr const char* kLinePayload = "panecheck/line";
constexpr size_t kLongestChain = 64;

}  // namespace

absl::Status AtLine(int line, const absl::Status& status) {
  absl::Status placed = status;
  if (LineOf(status) == 0) placed.SetPayload(kLinePayload, absl::Cord(Cat(line)));
  return placed;
}

int LineOf(const absl::Status& status) {
  return static_cast<int>(
      IntegerOf(std::string(status.GetPayload(kLinePayload).value_or(absl::Cord()))).value_or(0));
}

VariableScope::VariableScope(const TemplateMap& variables, Variables given, Variables overrides,
                             Recording* recording, Masks& masks)
    : variables_(variables),
      given_(std::move(given)),
      known_(std::move(overrides)),
      recording_(recording),
      masks_(masks),
      context_{[this](const std::string& name) { return Find(name); },
               [this](const std::string& helper, std::string fresh) {
                 return Keep(helper, std::move(fresh));
               }} {
  given_.merge(CurrentVariables());
  if (recording_ == nullptr || !recording_->replays() || !recording_->exists() ||
      !recording_->Load().ok())
    return;
  if (const size_t step = recording_->Next("values"); step < recording_->steps().size())
    kept_ = At(recording_->steps()[step], "values");
}

// Unmasking a value that was never masked is harmless, but masking "1" or "yes" is not.
void VariableScope::Mask(const std::string& name, const std::string& value, bool always) {
  const bool secret = NamesASecret(name) && value.size() >= 8;
  const bool folder =
      LooksAbsolute(value) && value.size() > 1 && (value != "/tmp" || name == "TEMP_DIR");
  if (secret || folder || always || (recording_ != nullptr && recording_->replays()))
    masks_.Set(name, value, secret);
}

absl::StatusOr<std::optional<std::string>> VariableScope::Find(const std::string& name) {
  if (known_.count(name) == 0 && variables_.count(name) != 0 && unfinished_.count(name) == 0) {
    if (unfinished_.size() >= kLongestChain)
      return Invalid("Variables refer to one another too deeply.");
    unfinished_.insert(name);
    const absl::StatusOr<std::string> value = Expand(variables_.at(name));
    unfinished_.erase(name);
    PC_ASSIGN_OR_RETURN(known_[name], absl::StatusOr<std::string>(value));
  }
  if (name == "RUN_ID" && known_.count(name) == 0) known_[name] = Keep(name, RandomUuid());
  const Variables& source = known_.count(name) != 0 ? known_ : given_;
  if (source.count(name) != 0) {
    Mask(name, source.at(name), false);
    return source.at(name);
  }
  if (unfinished_.count(name) == 0) return std::nullopt;
  return Invalid(
      Cat("The variable ", name, " refers to itself, and is not set in the environment."));
}

std::string VariableScope::Keep(const std::string& helper, std::string fresh) {
  if (recording_ == nullptr) return fresh;
  if (recording_->records()) kept_[helper].push_back(fresh);
  const Json::array_t& values = ItemsOf(At(kept_, helper));
  const size_t index = taken_[helper]++;
  return index < values.size() ? StringOf(values[index]) : fresh;
}

absl::StatusOr<std::string> VariableScope::Expand(const Template& text) {
  absl::StatusOr<std::string> rendered = Render(text.text, context_);
  if (!rendered.ok()) return AtLine(text.line, rendered.status());
  return rendered;
}

absl::StatusOr<std::string> VariableScope::ExpandSetting(const Template& text) {
  static const RE2* const kShellStyle = new RE2(R"(\$\{(\w+)\})");
  Template rewritten = text;
  RE2::GlobalReplace(&rewritten.text, *kShellStyle, R"({{#if \1}}{{\1}}{{else}}\0 {{~/if}})");
  return Expand(rewritten);
}

absl::StatusOr<Json> VariableScope::ExpandJson(const Node& value) {
  Json json = value.kind == Node::kMap    ? Json::object()
              : value.kind == Node::kList ? Json::array()
                                          : value.ToJson();
  if (json.is_string()) {
    PC_ASSIGN_OR_RETURN(json, Expand({value.text, value.line}));
  }
  for (const Node& item : value.items) {
    PC_ASSIGN_OR_RETURN(Json inner, ExpandJson(item));
    (value.kind == Node::kMap ? json[item.key] : json.emplace_back()) = std::move(inner);
  }
  return OkJson(std::move(json));
}

absl::StatusOr<Variables> VariableScope::ExpandSettings(const TemplateMap& map) {
  Variables values;
  for (const auto& [name, text] : map) {
    PC_ASSIGN_OR_RETURN(values[name], ExpandSetting(text));
  }
  return values;
}

absl::StatusOr<std::vector<std::string>> VariableScope::ExpandCommand(const Template& command) {
  PC_ASSIGN_OR_RETURN(const std::string line, ExpandSetting(command));
  if (NamesAPath(line) && Exists(line) && !IsFolder(line)) return std::vector{line};
  std::optional<std::vector<std::string>> words = SplitWords(line);
  if (words && !words->empty()) return *std::move(words);
  return AtLine(command.line,
                Invalid(words ? "The command is empty." : "A quote in the command is not closed."));
}

void VariableScope::Extract(const std::string& name, const std::string& value) {
  Mask(name, known_[name] = value, value.size() >= 4);
}

void VariableScope::Finish() {
  if (recording_ != nullptr && recording_->records() && !kept_.empty())
    recording_->Add({{"step", "values"}, {"values", kept_}});
}

}  // namespace panecheck::internal::session
