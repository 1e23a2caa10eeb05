// Adapts a recording to a run in which ids, handles and temporary paths are different.
//
// Each recorded result is compared with the live result. If a value that the model used later has
// changed, the live value replaces it. Replacing every value would hide real changes and confuse
// equal small numbers. So a value is replaced only if the names of the two members show that they
// mean the same thing, or if the value is too unusual to match by chance.
#ifndef PANECHECK_SRC_AGENT_RECORDING_REBINDING_H_
#define PANECHECK_SRC_AGENT_RECORDING_REBINDING_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "src/agent/recording/sent_ids.h"
#include "src/base/json.h"

namespace panecheck::internal {

class Rebinder {
 public:
  // Call this first, with the arguments of every call in the recording.
  void NoteUse(const Json& arguments, const std::string& key = "");

  // Learns changed values. Returns whether the results differ only in values expected to change.
  bool Learn(const std::string& tool, const Json& recorded, const Json& live, SentIds sent = {});
  // If the last result had another id than the call or the prompt gave, a line that says so.
  const std::string& wrong_id() const { return wrong_id_; }

  Json Rebind(const std::string& tool, const Json& arguments, const std::string& key = "") const;
  // Rebinds the values in a text that the model wrote.
  std::string RebindText(const std::string& text) const;

  // Whether the test's input equals the recorded input, except for rebound values and secrets.
  bool Matches(const Json& recorded, const Json& live);
  // Protects the words of the user's prompt from later rebinding, wherever they occur.
  void Pin(const std::string& prompt);

 private:
  struct Occurrence {
    std::string now;
    std::string key;      // The member's name or, within a text, the preceding word.
    std::string context;  // The tool and the enclosing members.
    bool in_text = false;
    bool expected = false;     // Expected to change from run to run.
    bool distinctive = false;  // May be replaced wherever it occurs.
  };

  bool Compare(const Json& recorded, const Json& live, const std::string& key,
               const std::string& context);
  bool CompareLists(const Json& recorded, const Json& live, const std::string& key,
                    const std::string& context);
  bool CompareTexts(const std::string& recorded, const std::string& live, const std::string& key,
                    const std::string& context);
  // Returns whether the value is unchanged, or expected to change.
  bool See(const std::string& old, Occurrence occurrence);
  // If the call or the prompt has given this id, returns the value that the result must repeat.
  std::optional<std::string> GivenId(const std::string& old, const Occurrence& occurrence) const;
  bool KnownChange(std::string_view old, std::string_view now) const;
  const Occurrence* BestOccurrence(const std::string& old, const std::string& key,
                                   const std::string& tool) const;
  std::string ReplaceTokens(const std::string& text, bool only_expected) const;
  // Infers mask values from `live`. Returns `recorded` with the known masks filled in.
  std::string Unmask(const std::string& recorded, const std::string& live);

  std::set<std::string> used_;
  std::set<std::string> used_as_ids_;
  std::set<std::string, std::less<>> pinned_;
  std::unordered_map<std::string, std::vector<Occurrence>> sightings_;  // The latest comes last.
  std::map<std::string, std::string> first_values_;  // The live value of each random word.
  // The recorded value of each live id, by the place where the id stands in the current result.
  std::map<std::pair<std::string, std::string>, std::string> ids_in_result_;
  SentIds sent_;           // Those of the call that returned the current result.
  std::string top_level_;  // The context of the current result's own members.
  std::string wrong_id_;
  std::map<std::string, std::string> masks_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_REBINDING_H_
