#include "src/agent/recording/masks.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "src/agent/recording/secret_patterns.h"
#include "src/agent/secret_arguments.h"
#include "src/base/environment.h"
#include "src/base/secrets.h"

namespace panecheck::internal {
namespace {

// Minimum length of a secret that is guessed from its name, so that "1" and "true" stay unmasked.
constexpr size_t kShortestGuessedSecret = 8;

// Visits the strings and numbers that people, models and servers wrote. Skips the members that
// belong to the recording format.
template <typename Visit>
void ForEachValue(Json& value, const std::string& key, bool foreign, const Visit& visit) {
  static const auto* const kOwn = new std::set<std::string>{
      "step",         "model",     "method",    "tool",    "name",   "server",
      "outcome",      "type",      "mimeType",  "code",    "tokens", "ms",
      "pictures",     "data_file", "blob_file", "same_as", "at",     "secret_arguments",
      "fewest_calls", "exit_code"};
  if (!foreign && kOwn->count(key) != 0) return;
  if (!value.is_structured()) return visit(value, key);
  foreign |= key == "arguments" || key == "params" || key == "structuredContent" || key == "values";
  for (auto item = value.begin(); item != value.end(); ++item) {
    ForEachValue(*item, value.is_object() ? item.key() : key, foreign, visit);
  }
}

bool IsWordByte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

struct Replacement {
  std::string from;
  std::string to;
  bool inside_words;
  bool inside_numbers = true;
};

// Replaces in one pass, so that nothing is replaced within a mask. The longest match wins.
void Replace(Json& value, std::vector<Replacement> all) {
  std::stable_sort(all.begin(), all.end(),
                   [](auto& a, auto& b) { return a.from.size() > b.from.size(); });
  ForEachValue(value, "", false, [&](Json& leaf, const std::string&) {
    const std::string& text = StringOf(leaf);
    std::vector<const Replacement*> present;
    for (const Replacement& one : all) {
      if (text.find(one.from) != std::string::npos) present.push_back(&one);
    }
    if (present.empty()) return;
    std::string result;
    for (size_t at = 0; at < text.size();) {
      const auto found = std::find_if(present.begin(), present.end(), [&](const Replacement* one) {
        if (text.compare(at, one->from.size(), one->from) != 0) return false;
        if (!one->inside_numbers && IsPartOfAnotherNumber(text, at, one->from)) return false;
        const bool joined_before =
            at > 0 && IsWordByte(text[at - 1]) && IsWordByte(one->from.front());
        const bool joined_after =
            IsWordByte(text[at + one->from.size()]) && IsWordByte(one->from.back());
        return one->inside_words || !(joined_before || joined_after);
      });
      result += found == present.end() ? text.substr(at, 1) : (*found)->to;
      at += found == present.end() ? 1 : (*found)->from.size();
    }
    leaf = std::move(result);
  });
}

// A login email is a credential too, although other "email" members are not secret.
void FindLogins(const Json& value, std::vector<std::string>& found) {
  if (const std::string& email = StringOf(At(value, "auth", "email")); email.size() >= 6)
    found.push_back(email);
  if (!value.is_structured()) return;
  for (const Json& inner : value) FindLogins(inner, found);
}

void FindSecretArguments(const Json& step, std::vector<std::string>& found) {
  for (std::string& secret : SecretArguments(At(step, "arguments"), At(step, "secret_arguments")))
    found.push_back(std::move(secret));
  for (const char* list : {"turns", "calls"}) {
    for (const Json& inner : ItemsOf(At(step, list))) FindSecretArguments(inner, found);
  }
}

// A result's text is often JSON. A mask in place of one of its numbers must become a string, so
// that the text is still JSON.
void QuoteMasksOfNumbers(Json& step) {
  static const RE2* const kPart =
      new RE2(R"(("(?:[^"\\]|\\.)*"|[^"{]+)|\{\{(secret:\d+)\}\}|(\{))");
  for (const char* list : {"turns", "calls"}) {
    if (At(step, list).is_array())
      std::for_each(step[list].begin(), step[list].end(), QuoteMasksOfNumbers);
  }
  if (!At(step, "result", "content").is_array()) return;
  for (Json& block : step["result"]["content"]) {
    const std::string& text = StringOf(At(block, "text"));
    if (text.find("{{secret:") == std::string::npos) continue;
    std::string quoted;
    std::string other;
    std::string mask;
    std::string brace;
    re2::StringPiece rest = text;
    while (RE2::Consume(&rest, *kPart, &other, &mask, &brace))
      quoted += mask.empty() ? other + brace : Cat("\"{{int:", mask, "}}\"");
    if (rest.empty() && ParseJson(quoted).value_or(nullptr).is_structured()) block["text"] = quoted;
  }
}

}  // namespace

void Masks::Set(const std::string& name, const std::string& value, bool secret) {
  if (secret) AddSecret(value);
  values_[name] = {value, secret};
}

void Masks::NoteServer(const ServerSpec& spec, size_t number) {
  const auto note = [&](const std::string& name, const std::string& label,
                        const std::string& value) {
    const bool secret = NamesASecret(label) && value.size() >= kShortestGuessedSecret;
    // Skip short paths such as "/" and "/tmp", which would also match unrelated text.
    const bool folder =
        LooksAbsolute(value) && value.find_last_of("/\\") != value.find_first_of("/\\");
    if (secret || folder)
      Set(Cat("server", number, ".", name),
          value.substr(0, value.size() - (folder && EndsWith(value, "/") ? 1 : 0)),
          secret && !folder);
  };
  for (size_t i = 1; i < spec.command.size(); ++i) {
    const std::string& word = spec.command[i];
    const size_t equals = StartsWith(word, "-") ? word.find('=') : std::string::npos;
    const std::string label =
        equals != std::string::npos ? word.substr(0, equals) : spec.command[i - 1];
    note(Cat("argument", i), StartsWith(label, "-") ? label : "", word.substr(equals + 1));
  }
  for (const auto& [name, value] : spec.options.environment) note(name, name, value);
  // Take the last word, as in "Bearer abc".
  for (const auto& [name, value] : spec.options.headers)
    note(name, name, value.substr(value.rfind(' ') + 1));
  for (const std::string& pair : Split(spec.url.substr(spec.url.find('?') + 1), '&')) {
    const size_t equals = pair.find('=');
    if (equals != std::string::npos)
      note(pair.substr(0, equals), pair.substr(0, equals), pair.substr(equals + 1));
  }
  note("folder", "", spec.options.working_folder.string());
  if (spec.folders == nullptr) return;
  for (const auto& [name, value] : spec.folders()) note(name, "", value);
}

void Masks::NoteEnvironment() {
  for (const auto& [name, value] : CurrentVariables()) {
    if (StartsWith(name, "SESSION_SECRET") ||
        (NamesASecret(name) && value.size() >= kShortestGuessedSecret))
      Set("env." + name, value, true);
  }
}

void Masks::Adopt(const Masks& other) {
  for (const auto& [name, value] : other.values_) values_[name] = value;
}

Json Masks::Hide(Json step) const {
  // Escape text that looks like a mask, by turning its prefix into an empty mask.
  std::vector<Replacement> all = {{"{{var:", "{{var:}}", true}};
  for (const auto& [name, value] : values_) {
    if (value.text.empty()) continue;
    const std::string mask = Cat("{{var:", name, "}}");
    all.push_back({value.text, mask, value.secret && value.text.size() >= 4});
    const std::string in_json = DumpLine(value.text);
    if (in_json.size() > value.text.size() + 2)
      all.push_back({in_json.substr(1, in_json.size() - 2), Cat("{{var:", name, "|json}}"), true});
  }
  Replace(step, std::move(all));
  ForEachValue(step, "", false, [&](Json& leaf, const std::string&) {
    // Smaller numbers are too likely to mean something else.
    if (!leaf.is_number_integer() || leaf < 100) return;
    const std::string digits = leaf.dump();
    for (const auto& [name, value] : values_) {
      if (value.text == digits) leaf = Cat("{{int:", name, "}}");
    }
  });
  return step;
}

Json Masks::Reveal(Json step) const {
  ForEachValue(step, "", false, [&](Json& leaf, const std::string&) {
    const std::string& text = StringOf(leaf);
    if (!StartsWith(text, "{{int:") || !EndsWith(text, "}}")) return;
    const auto value = values_.find(text.substr(6, text.size() - 8));
    if (value != values_.end() && IntegerOf(value->second.text))
      leaf = *IntegerOf(value->second.text);
  });
  std::vector<Replacement> all = {{"{{var:}}", "{{var:", true}};
  for (const auto& [name, value] : values_) {
    const std::string in_json = DumpLine(value.text);
    all.push_back({"{{var:" + name + "}}", value.text, true});
    all.push_back({"{{var:" + name + "|json}}", in_json.substr(1, in_json.size() - 2), true});
  }
  Replace(step, std::move(all));
  return step;
}

std::vector<std::string> LikelySecretsIn(Json step) {
  std::vector<std::string> found;
  FindSecretArguments(step, found);
  // An example in a tool's description is not a secret.
  for (auto member = step.begin(); member != step.end(); ++member) {
    if (member.key() == "tools") continue;
    FindLogins(*member, found);
    ForEachValue(*member, member.key(), false, [&](const Json& leaf, const std::string& key) {
      if (leaf.is_number_integer() ? IsPinOrPassword(key, TextOfLeaf(leaf))
                                   : IsSecretMember(key, StringOf(leaf)))
        found.push_back(TextOfLeaf(leaf));
      FindSecrets(StringOf(leaf), found);
    });
  }
  // "${NAME}" only names a variable of the server, and a replay must send it unchanged. A server's
  // own placeholder stays too, or a replay would accept the real secret in its place.
  const auto is_placeholder = [](const std::string& it) {
    static const RE2* const kPlaceholder = new RE2(
        R"((?i)\$\{\w+\}|[*•●]+|x+|[[<(*]*(redacted|hidden|masked|removed|filtered)[]>)*]*)");
    return RE2::FullMatch(it, *kPlaceholder) || it.find("{{") != std::string::npos;
  };
  found.erase(std::remove_if(found.begin(), found.end(), is_placeholder), found.end());
  return found;
}

void HideLikelySecrets(std::vector<Json>& steps) {
  std::vector<std::string> found;
  for (const Json& step : steps) {
    for (std::string& secret : LikelySecretsIn(step)) found.push_back(std::move(secret));
  }
  std::vector<Replacement> all;
  std::map<std::string, size_t> numbers;
  for (const std::string& secret : found) {
    if (!numbers.try_emplace(secret, numbers.size() + 1).second) continue;
    all.push_back({secret, Cat("{{secret:", numbers.size(), "}}"),
                   secret.size() >= 2 * kShortestGuessedSecret, /*inside_numbers=*/false});
  }
  const auto hide_number = [&](Json& leaf, const std::string&) {
    const auto secret = leaf.is_number_integer() ? numbers.find(TextOfLeaf(leaf)) : numbers.end();
    if (secret != numbers.end()) leaf = Cat("{{int:secret:", secret->second, "}}");
  };
  for (Json& step : steps) {
    Replace(step, all);
    QuoteMasksOfNumbers(step);
    for (auto member = step.begin(); member != step.end(); ++member) {
      if (member.key() != "tools") ForEachValue(*member, member.key(), false, hide_number);
    }
  }
}

Json WithoutKnownSecrets(const Json& value) {
  if (!value.is_structured()) return value.is_string() ? Json(Redacted(StringOf(value))) : value;
  Json result = value.is_object() ? Json::object() : Json::array();
  for (const Json& item : ItemsOf(value)) result.push_back(WithoutKnownSecrets(item));
  for (const auto& [name, member] : MembersOf(value))
    result[Redacted(name)] = WithoutKnownSecrets(member);
  return result;
}

std::string MaskOfNumber(const Json& value) {
  const std::string& text = StringOf(value);
  return StartsWith(text, "{{int:secret:") ? "{{" + text.substr(6) : "";
}

}  // namespace panecheck::internal
