#include "src/agent/recording/sent_ids.h"

#include <algorithm>

#include "src/agent/recording/tokens.h"
#include "src/base/text.h"

namespace panecheck::internal {

SentIds::SentIds(const std::string& tool, const Json& recorded_arguments,
                 const Json& live_arguments) {
  // "read_note" is about a note. A longer name, such as "add_comment_to_note", is ambiguous.
  const std::vector<std::string> words = WordsOfName(tool);
  subject_of_tool_ = words.size() == 2 ? words[1] : tool;
  for (const auto& [name, value] : MembersOf(recorded_arguments))
    Gather(value, At(live_arguments, name), name, Place::kTopLevelMember);
}

void SentIds::Gather(const Json& recorded, const Json& live, const std::string& name, Place place) {
  for (const auto& [inner, value] : MembersOf(recorded))
    Gather(value, At(live, inner), inner, Place::kNestedMember);
  for (size_t i = 0; i < std::min(ItemsOf(recorded).size(), ItemsOf(live).size()); ++i)
    Gather(recorded[i], live[i], name, place);
  if (!recorded.is_string() && !recorded.is_number()) return;
  ids_.push_back(
      {NamesAnId(name) ? SubjectOf(name, place) : "", TextOfLeaf(recorded), TextOfLeaf(live)});
}

std::string SentIds::SubjectOf(const std::string& name, Place place) const {
  std::vector<std::string> words = WordsOfName(name);
  if (NamesAnId(name)) words.pop_back();
  return words.empty() && place == Place::kTopLevelMember ? subject_of_tool_ : Join(words, " ");
}

bool SentIds::Contradict(const std::string& old, const std::string& now, const std::string& name,
                         Place place) const {
  const std::string subject = SubjectOf(name, place);
  bool was_sent = false;
  for (const Id& id : ids_) {
    // A note and a comment may both have the id 1. A long id is not equal to another by chance.
    if (id.old != old || !(IsDistinctive(old) || (!subject.empty() && subject == id.subject)))
      continue;
    if (id.now == now) return false;
    was_sent = true;
  }
  return was_sent;
}

}  // namespace panecheck::internal
