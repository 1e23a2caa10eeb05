// The ids in the arguments of one replayed call.
//
// An id in a result may differ from the recorded one, because a server may generate it. But if the
// result repeats an id from the call, it must repeat the id that was sent. Otherwise the server has
// answered about something else.
#ifndef PANECHECK_SRC_AGENT_RECORDING_SENT_IDS_H_
#define PANECHECK_SRC_AGENT_RECORDING_SENT_IDS_H_

#include <optional>
#include <string>
#include <vector>

#include "src/base/json.h"

namespace panecheck::internal {

class SentIds {
 public:
  enum class Place { kTopLevelMember, kMemberOfListItem, kNestedMember, kText };

  SentIds() = default;
  SentIds(const std::string& tool, const Json& recorded_arguments, const Json& live_arguments);

  // Call this with the recorded result. If it has a "noteId", its "id" stands for something else.
  void NoteMembersOf(const Json& result);

  // A result has `now` where the recorded one has `old`. If it should repeat a sent id there,
  // returns that id. `name` is the member's name or, within a text, the preceding word.
  std::optional<std::string> Expected(const std::string& old, const std::string& now,
                                      const std::string& name, Place place) const;

 private:
  struct Argument {
    std::string subject;  // What an id stands for, such as "note". It is empty for the name "id".
    bool is_id = false;
    bool in_list = false;
    std::string old;
    std::string now;
    bool named_in_result = false;
  };

  void Gather(const Json& recorded, const Json& live, const std::string& name, bool in_list);
  bool ToolMentions(const std::string& subject) const;
  bool SurelyMeansTheSame(const Argument& argument, const std::string& name, Place place) const;
  bool ProbablyMeansTheSame(const Argument& argument, const std::string& name, Place place) const;

  std::vector<std::string> tool_words_;
  std::vector<Argument> arguments_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_SENT_IDS_H_
