// Masks are placeholders in a recording for values that are secret or differ from run to run.
// {{var:NAME}} is a value that the test knows, and {{int:NAME}} is such a value as a number.
// {{secret:N}} is a value that only looks like a secret, and {{int:secret:N}} is one as a number.
#ifndef PANECHECK_SRC_AGENT_RECORDING_MASKS_H_
#define PANECHECK_SRC_AGENT_RECORDING_MASKS_H_

#include <map>
#include <string>

#include "src/base/json.h"
#include "src/mcp/transport.h"

namespace panecheck::internal {

class Masks {
 public:
  void Set(const std::string& name, const std::string& value, bool secret);

  // Adds masks for the secrets and absolute paths in `spec`. `number` counts servers from 1.
  void NoteServer(const ServerSpec& spec, size_t number);
  // Adds masks for secrets in this process's environment, which servers inherit and may print.
  void NoteEnvironment();

  void Adopt(const Masks& other);

  Json Hide(Json step) const;
  // A mask without a value stays as it is.
  Json Reveal(Json step) const;

 private:
  struct Value {
    std::string text;
    bool secret;
  };

  std::map<std::string, Value> values_;
};

// The values that look like a key or token, or are labelled a password.
std::vector<std::string> LikelySecretsIn(Json step);
// Masks every occurrence of such a value.
void HideLikelySecrets(std::vector<Json>& steps);
// Replaces the known secrets that no mask covers, in every string and member name.
Json WithoutKnownSecrets(const Json& value);

// Returns "{{secret:N}}" for "{{int:secret:N}}", and "" for any other value.
std::string MaskOfNumber(const Json& value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_MASKS_H_
