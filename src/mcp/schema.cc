#include "src/mcp/schema.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "src/base/text.h"
#include "src/mcp/schema_references.h"

namespace panecheck::internal {
namespace {

constexpr size_t kMostErrors = 5;
// A schema may refer to itself without end, or branch without end.
constexpr int kDeepest = 400;
constexpr int64_t kMostSteps = 2'000'000;

bool HasType(const Json& value, const std::string& type) {
  if (type == "integer") {
    return value.is_number_integer() ||
           (value.is_number() && std::floor(value.get<double>()) == value.get<double>());
  }
  return type == value.type_name();
}

std::string WithArticle(const std::string& type) {
  return type == "null" ? type : Cat(type.find_first_of("aeiou") == 0 ? "an " : "a ", type);
}

// One schema against one value.
class Check {
 public:
  struct Shared {
    SchemaReferences references;
    std::vector<std::string> scopes = {};
    int64_t steps = 0;
    std::map<std::string, RE2> patterns = {};
  };

  Check(Shared& shared, const Json& schema, const Json& value, std::string path, int depth)
      : shared_(shared), schema_(schema), value_(value), path_(std::move(path)), depth_(depth) {
    if (schema == false) Miss("is not allowed");
    if (!schema.is_object()) return;
    unsure_ = depth > kDeepest || ++shared.steps > kMostSteps;
    if (unsure_) return;
    const std::string* base = shared.references.BaseOf(schema);
    if (base != nullptr) shared.scopes.push_back(*base);
    CheckKeywords();
    if (base != nullptr) shared.scopes.pop_back();
  }

  const std::vector<std::string>& errors() const { return errors_; }

 private:
  bool fails() const { return !errors_.empty(); }
  bool surely_fits() const { return !fails() && !unsure_; }
  bool Has(const char* keyword) const { return schema_.contains(keyword); }
  const Json& Get(const char* keyword) const { return At(schema_, keyword); }
  std::string Below(const std::string& name) const {
    return path_.empty() ? name : Cat(path_, ".", name);
  }

  void Say(std::string sentence) {
    if (errors_.size() < kMostErrors) errors_.push_back(std::move(sentence));
  }
  void Miss(const std::string& how) {
    Say(Cat(path_.empty() ? "The arguments" : Quote(path_), " ", how, "."));
  }

  Check Against(const Json& schema) const { return {shared_, schema, value_, path_, depth_ + 1}; }
  Check Inner(const Json& schema, const Json& value, std::string path) const {
    return {shared_, schema, value, std::move(path), depth_ + 1};
  }
  void Add(const Check& other) {
    for (const std::string& error : other.errors_) Say(error);
    unsure_ |= other.unsure_;
    AddEvaluated(other);
  }
  // The `unevaluated` keywords leave out what a passing subschema has checked of the same value.
  void AddEvaluated(const Check& other) {
    if (&other.value_ == &value_ && !other.fails())
      evaluated_.insert(other.evaluated_.begin(), other.evaluated_.end());
  }
  // Checks a member or an item. A null schema stands for an absent keyword.
  void CheckPart(const Json& schema, const Json& part, std::string path) {
    if (schema.is_null()) return;
    Add(Inner(schema, part, std::move(path)));
    evaluated_.insert(&part);
  }

  std::optional<bool> Search(const std::string& pattern, const std::string& text) {
    const RE2& compiled = shared_.patterns.try_emplace(pattern, pattern, RE2::Quiet).first->second;
    unsure_ |= !compiled.ok();
    return compiled.ok() ? std::optional(RE2::PartialMatch(text, compiled)) : std::nullopt;
  }

  void CheckKeywords() {
    unsure_ = Has("$recursiveRef");
    for (const std::string keyword : {"$ref", "$dynamicRef"}) {
      if (!schema_.contains(keyword)) continue;
      const Json* target =
          shared_.references.Resolve(StringOf(schema_[keyword]), shared_.scopes, keyword != "$ref");
      unsure_ |= target == nullptr;
      if (target != nullptr) Add(Against(*target));
      if (shared_.references.old_draft()) return;
    }
    if (!CheckType()) return;
    CheckChoices();
    if (value_.is_number()) CheckNumber();
    if (value_.is_string()) CheckString();
    if (value_.is_array()) CheckArray();
    if (value_.is_object()) CheckObject();
    CheckCombinations();
    if (unsure_ || !value_.is_structured()) return;
    const Json& others = Get(value_.is_array() ? "unevaluatedItems" : "unevaluatedProperties");
    for (const auto& part : value_.items()) {
      if (evaluated_.count(&part.value()) == 0) CheckPart(others, part.value(), Below(part.key()));
    }
  }

  bool CheckType() {
    const Json& type = Get("type");
    if (type.is_null() || (value_.is_null() && Get("nullable") == true)) return true;
    std::vector<std::string> names;
    for (const Json& one : type.is_array() ? type : Json::array({type})) {
      if (HasType(value_, StringOf(one))) return true;
      names.push_back(WithArticle(StringOf(one)));
    }
    Miss(Cat("must be ", Join(names, " or "), ", not ", ShortJson(value_, 60)));
    return false;
  }

  void CheckChoices() {
    if (Has("const") && Get("const") != value_) Miss("must be " + ShortJson(Get("const"), 100));
    const Json::array_t& choices = ItemsOf(Get("enum"));
    if (!Get("enum").is_array() || std::count(choices.begin(), choices.end(), value_) != 0) return;
    Miss(Cat("must be one of ", ShortJson(Get("enum"), 400), ", not ", ShortJson(value_, 60)));
  }

  void CheckNumber() {
    const auto bound = [&](const char* keyword, const char* words, bool broken) {
      if (Get(keyword).is_number() && broken)
        Miss(Cat("must be ", words, " ", Get(keyword), ", not ", value_));
    };
    bound("minimum", "at least", value_ < Get("minimum"));
    bound("maximum", "at most", value_ > Get("maximum"));
    bound("exclusiveMinimum", "above", value_ <= Get("exclusiveMinimum"));
    bound("exclusiveMaximum", "below", value_ >= Get("exclusiveMaximum"));
    bound("minimum", "above", Get("exclusiveMinimum") == true && value_ == Get("minimum"));
    bound("maximum", "below", Get("exclusiveMaximum") == true && value_ == Get("maximum"));
    if (!Get("multipleOf").is_number()) return;
    const double times = value_.get<double>() / Get("multipleOf").get<double>();
    bound("multipleOf", "a multiple of",
          !std::isfinite(times) ||
              std::abs(times - std::round(times)) > 1e-9 + std::abs(times) * 1e-15);
  }

  void CheckCount(size_t count, const char* least, const char* most, const char* noun) {
    const auto number = static_cast<int64_t>(count);
    if (const auto limit = IntegerOf(Get(least)); limit && number < *limit)
      Miss("must have at least " + Plural(*limit, noun));
    if (const auto limit = IntegerOf(Get(most)); limit && number > *limit)
      Miss("must have at most " + Plural(*limit, noun));
  }

  void CheckString() {
    const std::string& text = StringOf(value_);
    const auto characters =
        std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
    CheckCount(static_cast<size_t>(characters), "minLength", "maxLength", "character");
    if (Get("pattern").is_string() && !Search(StringOf(Get("pattern")), text).value_or(true)) {
      Miss("must match the pattern " + Quote(StringOf(Get("pattern"))));
    }
  }

  void CheckArray() {
    const Json::array_t& items = ItemsOf(value_);
    CheckCount(items.size(), "minItems", "maxItems", "item");
    const bool old_tuple = Get("items").is_array();
    const Json::array_t& first = ItemsOf(Get(old_tuple ? "items" : "prefixItems"));
    const Json& others = Get(old_tuple ? "additionalItems" : "items");
    int64_t maybe = 0;
    int64_t surely = 0;
    for (size_t i = 0; i < items.size(); ++i) {
      CheckPart(i < first.size() ? first[i] : others, items[i], Cat(path_, "[", i, "]"));
      if (!Has("contains")) continue;
      const Check contained = Inner(Get("contains"), items[i], path_);
      if (!contained.fails()) evaluated_.insert(&items[i]);
      maybe += contained.fails() ? 0 : 1;
      surely += contained.surely_fits() ? 1 : 0;
    }
    unsure_ |= maybe != surely;
    if (Has("contains") && (maybe < IntegerOf(Get("minContains")).value_or(1) ||
                            surely > IntegerOf(Get("maxContains")).value_or(surely))) {
      Miss("has too few or too many items like " + ShortJson(Get("contains"), 200));
    }
    if (Get("uniqueItems") == true &&
        std::set<Json>(items.begin(), items.end()).size() != items.size()) {
      Miss("must not have the same item twice");
    }
  }

  void Require(const Json& names, const std::string& when) {
    for (const Json& name : ItemsOf(names)) {
      if (!value_.contains(StringOf(name)))
        Say(Cat(Quote(Below(StringOf(name))), " is required", when, "."));
    }
  }

  void CheckMember(const std::string& name, const Json& member) {
    bool known = Get("properties").contains(name);
    CheckPart(At(Get("properties"), name), member, Below(name));
    for (const auto& [pattern, schema] : MembersOf(Get("patternProperties"))) {
      const std::optional<bool> matches = Search(pattern, name);
      known |= matches.value_or(true);
      if (matches.value_or(false)) CheckPart(schema, member, Below(name));
    }
    if (Has("propertyNames")) Add(Inner(Get("propertyNames"), name, "the name " + Below(name)));
    if (known) return;
    if (Get("additionalProperties") != false)
      return CheckPart(Get("additionalProperties"), member, Below(name));
    std::vector<std::string> names;
    for (const auto& property : MembersOf(Get("properties"))) names.push_back(property.first);
    const std::string guess = DidYouMean(name, names);
    Say(Cat(Quote(Below(name), 60), " is not known.",
            guess.empty() && !names.empty()
                ? Cat(" There are ", Truncated(Join(names, ", "), 400), ".")
                : guess));
  }

  void CheckObject() {
    CheckCount(value_.size(), "minProperties", "maxProperties", "member");
    Require(Get("required"), "");
    for (const auto& [name, member] : MembersOf(value_)) {
      CheckMember(name, member);
      for (const char* keyword : {"dependencies", "dependentRequired", "dependentSchemas"}) {
        const Json& dependency = At(Get(keyword), name);
        if (dependency.is_null()) continue;
        Require(dependency, " with " + Quote(name));
        Add(Against(dependency));
      }
    }
  }

  void CheckAlternatives(const char* keyword) {
    std::vector<std::string> reasons;
    int maybe = 0;
    int surely = 0;
    for (const Json& alternative : ItemsOf(Get(keyword))) {
      const Check check = Against(alternative);
      AddEvaluated(check);
      maybe += check.fails() ? 0 : 1;
      surely += check.surely_fits() ? 1 : 0;
      if (check.fails() && reasons.size() < kMostErrors)
        reasons.push_back(check.errors_[0].substr(0, 300));
    }
    unsure_ |= maybe != surely;
    if (maybe == 0 && !reasons.empty()) Say(Join(reasons, " Or: "));
    if (surely > 1 && keyword == std::string_view("oneOf"))
      Miss("fits more than one of the alternatives");
  }

  void CheckCombinations() {
    for (const Json& part : ItemsOf(Get("allOf"))) Add(Against(part));
    CheckAlternatives("anyOf");
    CheckAlternatives("oneOf");
    if (Has("not")) {
      const Check check = Against(Get("not"));
      unsure_ |= check.unsure_;
      if (check.surely_fits()) Miss("must not be like " + ShortJson(Get("not"), 200));
    }
    if (!Has("if")) return;
    const Check condition = Against(Get("if"));
    AddEvaluated(condition);
    if (condition.fails() || condition.surely_fits()) {
      Add(Against(Get(condition.fails() ? "else" : "then")));
    } else {
      unsure_ = true;
    }
  }

  Shared& shared_;
  const Json& schema_;
  const Json& value_;
  std::string path_;
  int depth_;
  std::vector<std::string> errors_;
  std::set<const Json*> evaluated_;  // The members or items that some keyword has checked.
  bool unsure_ = false;              // Whether something was passed that could not be decided.
};

}  // namespace

std::vector<std::string> SchemaErrors(const Json& schema, const Json& value) {
  Check::Shared shared = {SchemaReferences(schema)};
  return Check(shared, schema, value, "", 0).errors();
}

}  // namespace panecheck::internal
