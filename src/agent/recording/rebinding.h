// Carries a recording over to a run in which ids, handles and temporary paths are different.
//
// Each recorded result is laid beside the live one. Where a value that the model went on to use has
// changed, the live value takes its place. Rebinding everything would hide real changes and confuse
// equal small numbers, so a value is replaced only if the names of the two members say that it is
// the same thing, or if it is too unusual to be there by chance.
#ifndef PANECHECK_SRC_AGENT_RECORDING_REBINDING_H_
#define PANECHECK_SRC_AGENT_RECORDING_REBINDING_H_

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "src/base/json.h"

namespace panecheck::internal {

class Rebinder {
 public:
  // Is told all the recording's arguments beforehand.
  void NoteUse(const Json& arguments, const std::string& key = "");

  // Returns whether the two differ only in values that are expected to.
  bool Learn(const std::string& tool, const Json& recorded, const Json& live);

  Json Rebind(const std::string& tool, const Json& arguments, const std::string& key = "") const;
  // For what the model said.
  std::string RebindText(const std::string& text) const;

  // Whether the test wrote the same as when it was recorded, but for rebound values and secrets.
  bool Matches(const Json& recorded, const Json& live);
  // What the user said is taken as it is from now on, wherever else it turns up.
  void Pin(const std::string& prompt);

 private:
  struct Occurrence {
    std::string now;
    std::string key;      // The member's name; or in a text, the word before.
    std::string context;  // The tool and the enclosing members.
    bool in_text = false;
    bool expected = false;     // To change from run to run.
    bool distinctive = false;  // May be replaced wherever it occurs.
  };

  bool Compare(const Json& recorded, const Json& live, const std::string& key,
               const std::string& context);
  bool CompareLists(const Json& recorded, const Json& live, const std::string& key,
                    const std::string& context);
  bool CompareTexts(const std::string& recorded, const std::string& live, const std::string& key,
                    const std::string& context);
  // Returns whether the value is unchanged, or expected to change.
  bool See(const std::string& old, Occurrence sighting);
  bool KnownChange(std::string_view old, std::string_view now) const;
  const Occurrence* BestOccurrence(const std::string& old, const std::string& key,
                                   const std::string& tool) const;
  std::string ReplaceTokens(const std::string& text, bool only_expected) const;
  // Learns what the masks in `recorded` stand for, and returns it without those that are known.
  std::string Unmask(const std::string& recorded, const std::string& live);

  std::set<std::string> used_;
  std::set<std::string> used_as_ids_;
  std::set<std::string, std::less<>> pinned_;
  std::unordered_map<std::string, std::vector<Occurrence>> sightings_;  // The latest comes last.
  std::map<std::string, std::string> masks_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_REBINDING_H_
