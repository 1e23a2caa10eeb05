// Keys and passwords that this process knows of, and that no message may show.
#ifndef PANECHECK_SRC_BASE_SECRETS_H_
#define PANECHECK_SRC_BASE_SECRETS_H_

#include <string>
#include <string_view>

namespace panecheck::internal {

// Ignores a secret shorter than four bytes, because redacting it would garble all messages. The
// exception is a number of three digits, which is redacted if it follows a label such as "cvv".
void AddSecret(std::string_view secret);

// Whether `secret` is a short number that stands at `at` only by chance, as a part of a longer
// number or of a date. An example is 2024 in "2024.50".
bool IsPartOfAnotherNumber(std::string_view text, size_t at, std::string_view secret);

// Replaces `secret` wherever it is not a part of another number.
std::string ReplaceSecret(std::string text, std::string_view secret, std::string_view replacement);

// Returns `text` with each known secret replaced by "[secret]".
std::string Redacted(std::string_view text);

// Whether a variable, a header or an option of this name holds a secret: GITHUB_TOKEN, X-Api-Key.
bool NamesASecret(std::string_view name);

// The same for a member of a JSON object, where "key" alone more often means something else.
bool NamesASecretMember(std::string_view name);

// Whether a member holds a secret that may be short or a number, such as "pin": 4711. A number of a
// GPIO pin is too short to count. So is a plain word, such as "test", which other texts contain
// too.
bool IsPinOrPassword(std::string_view name, std::string_view value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_SECRETS_H_
