#include "src/agent/recording/sent_ids.h"

#include <algorithm>
#include <array>

#include "src/agent/recording/tokens.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

std::vector<std::string> SingularWords(const std::string& name) {
  std::vector<std::string> words = WordsOfName(name);
  for (std::string& word : words) {
    if (EndsWith(word, "s")) word.pop_back();
  }
  return words;
}

std::string SubjectOf(const std::string& name) {
  std::vector<std::string> words = SingularWords(name);
  if (NamesAnId(name)) words.pop_back();
  return Join(words, " ");
}

// Such a tool returns the id of a new thing, which may equal a sent id by chance.
bool Creates(const std::vector<std::string>& tool_words) {
  constexpr std::array<std::string_view, 18> kVerbs = {
      "add",  "append", "attach", "book", "create", "insert", "launch", "make",   "new",
      "open", "place",  "post",   "run",  "reply",  "send",   "start",  "submit", "upload"};
  return std::find_first_of(tool_words.begin(), tool_words.end(), kVerbs.begin(), kVerbs.end()) !=
         tool_words.end();
}

}  // namespace

SentIds::SentIds(const std::string& tool, const Json& recorded_arguments,
                 const Json& live_arguments)
    : tool_words_(SingularWords(tool)) {
  Gather(recorded_arguments, live_arguments, "", false);
}

void SentIds::Gather(const Json& recorded, const Json& live, const std::string& name,
                     bool in_list) {
  for (const auto& [inner, value] : MembersOf(recorded))
    Gather(value, At(live, inner), inner, in_list);
  for (size_t i = 0; i < std::min(ItemsOf(recorded).size(), ItemsOf(live).size()); ++i)
    Gather(recorded[i], live[i], name, true);
  if (!recorded.is_string() && !recorded.is_number()) return;
  const std::string subject = SubjectOf(name);
  arguments_.push_back({subject, NamesAnId(name) || ToolMentions(subject), in_list,
                        TextOfLeaf(recorded), TextOfLeaf(live)});
}

bool SentIds::ToolMentions(const std::string& subject) const {
  return std::count(tool_words_.begin(), tool_words_.end(), subject) != 0;
}

void SentIds::NoteMembersOf(const Json& result) {
  for (Argument& argument : arguments_) {
    for (const auto& [name, value] : MembersOf(result))
      argument.named_in_result |= !argument.subject.empty() &&
                                  SubjectOf(name) == argument.subject && !value.is_structured();
  }
}

// A note and a comment may both have the id 1. A long id is not equal to another by chance.
bool SentIds::SurelyMeansTheSame(const Argument& argument, const std::string& name,
                                 Place place) const {
  if (IsDistinctive(argument.old)) return true;
  if (!argument.is_id || argument.subject.empty() || place == Place::kText) return false;
  const std::string subject = SubjectOf(name);
  return subject == argument.subject ||
         (subject.empty() && place == Place::kTopLevelMember && !argument.named_in_result &&
          !Creates(tool_words_) && !tool_words_.empty() && tool_words_.back() == argument.subject);
}

bool SentIds::ProbablyMeansTheSame(const Argument& argument, const std::string& name,
                                   Place place) const {
  if (!argument.is_id) return false;
  const std::string subject = SubjectOf(name);
  if (!subject.empty() && subject == argument.subject) return true;
  if (Creates(tool_words_) || place == Place::kNestedMember) return false;
  if (place == Place::kMemberOfListItem) return argument.in_list && subject.empty();
  if (subject.empty()) return place == Place::kTopLevelMember && !argument.named_in_result;
  // The tool "get_note" with an `id` returns a "noteId". In the text "Deleted 1", 1 is no new id.
  return ToolMentions(subject) ? argument.subject.empty() : place == Place::kText;
}

std::optional<std::string> SentIds::Expected(const std::string& old, const std::string& now,
                                             const std::string& name, Place place) const {
  std::optional<std::string> sent;
  for (const Argument& argument : arguments_) {
    if (argument.old != old) continue;
    // A value that has not changed is more likely a constant than an outdated id.
    if (!SurelyMeansTheSame(argument, name, place) &&
        (old == now || !ProbablyMeansTheSame(argument, name, place)))
      continue;
    if (argument.now == now) return std::nullopt;
    sent = argument.now;
  }
  return sent;
}

}  // namespace panecheck::internal
