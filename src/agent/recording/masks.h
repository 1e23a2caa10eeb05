// What stands in a recording for values that must not be stored, or that differ from run to run:
// {{var:NAME}} for one that the test knows, {{int:NAME}} for the same as a number, and {{secret:N}}
// for one that only looks like a secret.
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

  // Takes the secrets and the absolute paths in a server's description; `number` counts from 1.
  void NoteServer(const ServerSpec& spec, size_t number);
  // Takes the secrets among this process's variables, which servers inherit and may repeat.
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

// Masks what looks like a key or a token, or is called a password, wherever it occurs.
void HideLikelySecrets(std::vector<Json>& steps);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_MASKS_H_
