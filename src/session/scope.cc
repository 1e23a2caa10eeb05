#include "src/session/scope.h"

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

Scope::Scope(const Node& variables, Variables given, Variables overrides, Tape* tape, Masks& masks)
    : variables_(variables),
      given_(std::move(given)),
      known_(std::move(overrides)),
      tape_(tape),
      masks_(masks),
      context_{[this](const std::string& name) { return Find(name); },
               [this](const std::string& helper, std::string fresh) {
                 return Keep(helper, std::move(fresh));
               }} {
  given_.merge(CurrentVariables());
  if (tape_ == nullptr || !tape_->replays() || !tape_->exists() || !tape_->Load().ok()) return;
  if (const size_t step = tape_->Next("values"); step < tape_->steps().size())
    kept_ = At(tape_->steps()[step], "values");
}

// Revealing a value that was not hidden does no harm, but hiding "1" or "yes" would.
void Scope::Mask(const std::string& name, const std::string& value, bool always) {
  const bool secret = NamesASecret(name) && value.size() >= 8;
  const bool folder =
      LooksAbsolute(value) && value.size() > 1 && (value != "/tmp" || name == "TEMP_DIR");
  if (secret || folder || always || (tape_ != nullptr && tape_->replays()))
    masks_.Set(name, value, secret);
}

absl::StatusOr<std::optional<std::string>> Scope::Find(const std::string& name) {
  if (known_.count(name) == 0 && variables_[name].line != 0 && unfinished_.count(name) == 0) {
    if (unfinished_.size() >= kLongestChain)
      return Invalid("Variables refer to one another too deeply.");
    unfinished_.insert(name);
    const absl::StatusOr<std::string> value = Expand(variables_[name]);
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

std::string Scope::Keep(const std::string& helper, std::string fresh) {
  if (tape_ == nullptr) return fresh;
  if (tape_->records()) kept_[helper].push_back(fresh);
  const Record::array_t& values = ItemsOf(At(kept_, helper));
  const size_t index = taken_[helper]++;
  return index < values.size() ? StringOf(values[index]) : fresh;
}

absl::StatusOr<std::string> Scope::Expand(const Node& text) {
  absl::StatusOr<std::string> rendered = Render(text.text, context_);
  if (!rendered.ok()) return AtLine(text.line, rendered.status());
  return rendered;
}

absl::StatusOr<std::string> Scope::ExpandSetting(const Node& text) {
  static const RE2* const kShellStyle = new RE2(R"(\$\{(\w+)\})");
  Node rewritten = text;
  RE2::GlobalReplace(&rewritten.text, *kShellStyle, R"({{#if \1}}{{\1}}{{else}}\0 {{~/if}})");
  return Expand(rewritten);
}

absl::StatusOr<Record> Scope::ExpandJson(const Node& value) {
  Record json = value.kind == Node::kMap    ? Record::object()
                : value.kind == Node::kList ? Record::array()
                                            : value.ToJson();
  if (json.is_string()) {
    PC_ASSIGN_OR_RETURN(json, Expand(value));
  }
  for (const Node& item : value.items) {
    PC_ASSIGN_OR_RETURN(Record inner, ExpandJson(item));
    (value.kind == Node::kMap ? json[item.key] : json.emplace_back()) = std::move(inner);
  }
  return OkRecord(std::move(json));
}

void Scope::Extract(const std::string& name, const std::string& value) {
  Mask(name, known_[name] = value, value.size() >= 4);
}

void Scope::Finish() {
  if (tape_ != nullptr && tape_->records() && !kept_.empty())
    tape_->Add({{"step", "values"}, {"values", kept_}});
}

}  // namespace panecheck::internal::session
