#include "src/base/secrets.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <mutex>
#include <set>
#include <vector>

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<std::string> secrets;  // Longest first, since one may contain another.
  std::set<std::string> card_codes;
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

template <typename Condition>
std::string ReplaceWhere(std::string text, std::string_view from, std::string_view to,
                         const Condition& holds) {
  std::string result;
  size_t copied = 0;
  for (size_t at = 0; !from.empty() && (at = text.find(from, at)) != std::string::npos;) {
    if (!holds(text, at++)) continue;
    result.append(text, copied, at - 1 - copied).append(to);
    copied = at += from.size() - 1;
  }
  if (copied == 0) return text;
  return result.append(text, copied);
}

constexpr std::array<std::string_view, 3> kNamesOfCardCodes = {"cvv", "cvc", "securitycode"};

bool FollowsCardCodeLabel(std::string_view text, size_t at) {
  const size_t length = std::min<size_t>(at, 24);
  const std::string letters = Normalized(text.substr(at - length, length));
  return std::any_of(kNamesOfCardCodes.begin(), kNamesOfCardCodes.end(), [&](auto name) {
    return EndsWith(letters, name) || EndsWith(letters, Cat(name, "is"));
  });
}

// True for "pin", "new_pins" and "newPin", but not for "spin".
bool EndsInTheWordPin(std::string_view name) {
  if (EndsWith(name, "s")) name.remove_suffix(1);
  if (!EndsWith(AsciiLower(name), "pin")) return false;
  return name.size() == 3 || EndsWith(name, "Pin") ||
         std::isalpha(static_cast<unsigned char>(name[name.size() - 4])) == 0;
}

}  // namespace

void AddSecret(std::string_view secret) {
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  if (secret.size() == 3 && HasOnlyDigits(secret)) registry.card_codes.emplace(secret);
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

bool IsPartOfAnotherNumber(std::string_view text, size_t at, std::string_view secret) {
  if (secret.size() >= 8 || !HasOnlyDigits(secret)) return false;
  const auto continues = [](std::string next) {
    if (StartsWith(next, ".") || StartsWith(next, "-")) next.erase(0, 1);
    return HasOnlyDigits(next.substr(0, 1));
  };
  const std::string_view before =
      text.substr(at - std::min<size_t>(at, 2), std::min<size_t>(at, 2));
  return continues({before.rbegin(), before.rend()}) ||
         continues(std::string(text.substr(at + secret.size(), 2)));
}

std::string ReplaceSecret(std::string text, std::string_view secret, std::string_view replacement) {
  return ReplaceWhere(std::move(text), secret, replacement, [&](std::string_view all, size_t at) {
    return !IsPartOfAnotherNumber(all, at, secret);
  });
}

std::string Redacted(std::string_view text) {
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  std::string result(text);
  for (const std::string& secret : registry.secrets) {
    result = ReplaceSecret(std::move(result), secret, "[secret]");
  }
  for (const std::string& code : registry.card_codes) {
    result =
        ReplaceWhere(std::move(result), code, "[secret]", [&](std::string_view all, size_t at) {
          return FollowsCardCodeLabel(all, at) && !IsPartOfAnotherNumber(all, at, code);
        });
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
  if (FollowsCardCodeLabel(letters, letters.size()))
    return value.size() >= 3 && HasOnlyDigits(value);
  if (value.size() < 4) return false;
  if (ends_in({"pincode", "otp", "otpcode", "onetimecode", "verificationcode", "mfacode",
               "twofactorcode", "authcode"}) ||
      EndsInTheWordPin(name))
    return HasOnlyDigits(value);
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
