#include "src/agent/recording/secret_patterns.h"

#include <re2/re2.h>

#include "src/agent/recording/tokens.h"
#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {

bool IsSecretMember(const std::string& name, const std::string& value) {
  return (value.size() >= 6 && NamesASecretMember(name)) || IsPinOrPassword(name, value);
}

void FindSecrets(const std::string& text, std::vector<std::string>& found) {
  static const RE2* const kKnownForms = new RE2(
      R"((-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+-----END [A-Z ]*PRIVATE KEY-----)"
      R"(|\b(?:sk|rk|gsk|xox[abps]|glpat|npm|hf)[-_][\w-]{20,}|\bgh[pousr]_\w{20,}|\bgithub_pat_\w{20,})"
      R"(|\bAIza[\w-]{30,}|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*))");
  static const RE2* const kIntroduced =
      new RE2(R"((?:\b(?:Bearer|Basic) +([\w.~+/=-]{12,})|://[^\s/:@]+:([^\s/@]{4,})@))");
  static const RE2* const kQuoted = new RE2(R"re("([\w.-]+)"\s*:\s*"((?:[^"\\]|\\.){3,})")re");
  static const RE2* const kShort = new RE2(R"re(([\w.-]+)"? ?[:=] ?([^\s"'&,;:=]*\w))re");
  static const RE2* const kAssigned = new RE2(R"(([\w.-]+) ?[:=] ?([^\s"'&,;:=]{8,}))");
  static const RE2* const kInQuery = new RE2(R"([?&]([\w.-]+)=([^\s"'&#]{6,}))");
  std::string first;
  std::string second;
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, *kKnownForms, &first);)
    found.push_back(first);
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, *kIntroduced, &first, &second);) {
    if (first.empty() || first.find_first_of("0123456789=") != std::string::npos)
      found.push_back(first + second);
  }
  // The searches below stop at every name, which is slow. Most texts have no name of a secret.
  static const RE2* const kPartOfASecretsName = new RE2(
      "(?i)pass|pw|pat|secret|token|key|credential|authorization|cookie|connection"
      R"(|(?:pin|otp|cv[vc]2?|(?:pin|otp|time|verification|mfa|factor|auth|security).?code)\b)");
  if (!RE2::PartialMatch(text, *kPartOfASecretsName)) return;
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, *kQuoted, &first, &second);) {
    if (IsSecretMember(first, second)) found.push_back(second);
  }
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, *kShort, &first, &second);) {
    if (HasDigit(second) && IsPinOrPassword(first, second)) found.push_back(second);
  }
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, *kInQuery, &first, &second);) {
    if (NamesASecretMember(first)) found.push_back(second);
  }
  for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, *kAssigned, &first, &second);) {
    // A plain word after "password:" is more likely prose.
    if (EndsWith(second, ".")) second.pop_back();
    const bool is_secret =
        first == AsciiUpper(first) ? NamesASecret(first) : NamesASecretMember(first);
    if (is_secret && second.find_first_of("0123456789") != std::string::npos)
      found.push_back(second);
  }
}

}  // namespace panecheck::internal
