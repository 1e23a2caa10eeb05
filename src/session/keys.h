// The keys that a session file may have, as data. Reading, the warnings about unknown keys and the
// JSON Schema for editors all come from these tables.
#ifndef PANECHECK_SRC_SESSION_KEYS_H_
#define PANECHECK_SRC_SESSION_KEYS_H_

#include <string>
#include <vector>

#include "src/base/deadline.h"
#include "src/session/yaml_tree.h"

namespace panecheck::internal::session {

struct Key {
  enum Type {
    kText,
    kFlag,
    kInteger,
    kNumber,
    kDuration,
    kTexts,
    kTextMap,
    kAnything,
    kMap,
    kMaps,
    kAssertions
  };

  std::string name;
  Type type = kText;
  std::string help = {};
  std::vector<Key> members = {};          // Of a map, or of each in a list.
  std::vector<std::string> aliases = {};  // What people write for it.
  std::vector<std::string> choices = {};  // In any letter case.
};

using KeyList = std::vector<Key>;

struct Warning {
  std::string file;
  int line = 0;
  std::string message;
  bool stops_a_run = false;
};

const KeyList& FileKeys();
const KeyList& StepKeys();

// Gives each key its proper spelling, and drops unknown ones with a warning. A value of the wrong
// kind is an error.
absl::Status Validate(Node& map, const KeyList& known_keys, const std::string& file,
                      std::vector<Warning>& warnings);

// As Go writes them, such as "1m30s". Nothing if the node is null.
std::optional<Millis> DurationOf(const Node& node);

std::string SessionSchema();

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_KEYS_H_
