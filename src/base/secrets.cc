#include "src/base/secrets.h"

#include <algorithm>
#include <cctype>
#include <mutex>
#include <vector>

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<std::string> secrets;  // Longest first, since one may contain another.
};

Registry& TheRegistry() {
  static auto* const kRegistry = new Registry;
  return *kRegistry;
}

// "X-Api-Key", "x_api_key" and "xApiKey" all give "xapikey".
std::string Normalized(std::string_view name) {
  std::string letters = AsciiLower(name);
  const auto other = [](unsigned char c) { return std::isalpha(c) == 0; };
  letters.erase(std::remove_if(letters.begin(), letters.end(), other), letters.end());
  return letters;
}

bool HasOnlyDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// "pin", "new_pin" and "newPin" do, but "spin" does not.
bool EndsInTheWordPin(std::string_view name) {
  if (!EndsWith(AsciiLower(name), "pin")) return false;
  return name.size() == 3 || EndsWith(name, "Pin") ||
         std::isalpha(static_cast<unsigned char>(name[name.size() - 4])) == 0;
}

}  // namespace

void AddSecret(std::string_view secret) {
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  std::vector<std::string>& all = registry.secrets;
  // The second form is the secret as escaped in a JSON string.
  for (const std::string& form :
       {std::string(secret),
        ReplaceAll(ReplaceAll(std::string(secret), "\\", "\\\\"), "\"", "\\\"")}) {
    if (form.size() < 4 || std::count(all.begin(), all.end(), form) != 0) continue;
    const auto shorter = [&](const std::string& other) { return other.size() < form.size(); };
    all.insert(std::find_if(all.begin(), all.end(), shorter), form);
  }
}

std::string ReplaceSecret(std::string text, std::string_view secret, std::string_view replacement) {
  if (!HasOnlyDigits(secret)) return ReplaceAll(std::move(text), secret, replacement);
  const auto is_digit = [&](size_t at) {
    return at < text.size() && HasOnlyDigits({&text[at], 1});
  };
  std::string result;
  size_t copied = 0;
  for (size_t at = 0; (at = text.find(secret, at)) != std::string::npos; at += secret.size()) {
    if ((at > 0 && is_digit(at - 1)) || is_digit(at + secret.size())) continue;
    result.append(text, copied, at - copied).append(replacement);
    copied = at + secret.size();
  }
  return result.append(text, copied);
}

std::string Redacted(std::string_view text) {
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  std::string result(text);
  for (const std::string& secret : registry.secrets) {
    result = ReplaceSecret(std::move(result), secret, "[secret]");
  }
  return result;
}

bool NamesASecretMember(std::string_view name) {
  const std::string letters = Normalized(name);
  for (const char* end :
       {"password", "passwd", "passphrase", "secret", "token", "apikey", "accesskey", "secretkey",
        "privatekey", "credential", "credentials", "authorization", "cookie", "connectionstring"}) {
    if (EndsWith(letters, end)) return true;
  }
  return false;
}

bool IsPinOrPassword(std::string_view name, std::string_view value) {
  const std::string letters = Normalized(name);
  const auto ends_in = [&](std::initializer_list<std::string_view> ends) {
    return std::any_of(ends.begin(), ends.end(), [&](auto end) { return EndsWith(letters, end); });
  };
  if (ends_in({"cvv", "cvc"})) return value.size() >= 3 && HasOnlyDigits(value);
  if (value.size() < 4) return false;
  if (ends_in({"pincode", "otp"}) || EndsInTheWordPin(name)) return HasOnlyDigits(value);
  return ends_in({"password", "passwd", "passcode"}) &&
         (value.size() >= 6 || Normalized(value).size() < value.size());
}

bool NamesASecret(std::string_view name) {
  std::vector<std::string> words =
      Split(ReplaceAll(ReplaceAll(AsciiLower(name), "-", "_"), ".", "_"), '_');
  words.erase(std::remove(words.begin(), words.end(), ""), words.end());
  const auto is_one_of = [](const std::string& word, std::initializer_list<std::string_view> all) {
    return std::find(all.begin(), all.end(), word) != all.end();
  };
  if (NamesASecretMember(name) || words.empty()) return !words.empty();
  // PWD alone is the working folder, and SECRET_FILE only says where a secret is.
  if (is_one_of(words.back(), {"key", "pass"}) ||
      (words.size() > 1 && is_one_of(words.back(), {"pat", "pwd", "pw"})))
    return true;
  return !is_one_of(words.back(), {"file", "path", "dir", "name", "id", "arn", "url", "store",
                                   "command", "length"}) &&
         std::any_of(words.begin(), words.end(), [&](const std::string& word) {
           return is_one_of(word, {"secret", "password", "passwd", "passphrase"});
         });
}

}  // namespace panecheck::internal
