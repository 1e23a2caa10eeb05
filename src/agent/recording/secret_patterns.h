// Recognizes secrets by their form or by their label.
#ifndef PANECHECK_SRC_AGENT_RECORDING_SECRET_PATTERNS_H_
#define PANECHECK_SRC_AGENT_RECORDING_SECRET_PATTERNS_H_

#include <string>
#include <vector>

namespace panecheck::internal {

// Whether a JSON member with this name and this string holds a secret.
bool IsSecretMember(const std::string& name, const std::string& value);

// Appends the secrets in `text` to `found`. A secret may be appended more than once.
void FindSecrets(const std::string& text, std::vector<std::string>& found);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_SECRET_PATTERNS_H_
