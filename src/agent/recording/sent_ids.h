// The ids in the arguments of one replayed call.
//
// An id in a result may differ from the recorded one, because a server may generate it. But if the
// result repeats an id from the call, it must repeat the id that was sent. Otherwise the server has
// answered about something else.
#ifndef PANECHECK_SRC_AGENT_RECORDING_SENT_IDS_H_
#define PANECHECK_SRC_AGENT_RECORDING_SENT_IDS_H_

#include <string>
#include <vector>

#include "src/base/json.h"

namespace panecheck::internal {

class SentIds {
 public:
  enum class Place { kTopLevelMember, kNestedMember, kText };

  SentIds() = default;
  SentIds(const std::string& tool, const Json& recorded_arguments, const Json& live_arguments);

  // Whether a result has `now` where it should repeat a sent id. `old` is the recorded value there.
  // `name` is the member's name or, within a text, the preceding word.
  bool Contradict(const std::string& old, const std::string& now, const std::string& name,
                  Place place) const;

 private:
  struct Id {
    std::string subject;
    std::string old;
    std::string now;
  };

  void Gather(const Json& recorded, const Json& live, const std::string& name, Place place);
  // Returns the kind of thing that an id stands for, such as "note". It is empty if that is
  // unknown.
  std::string SubjectOf(const std::string& name, Place place) const;

  std::string subject_of_tool_;
  std::vector<Id> ids_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_SENT_IDS_H_
