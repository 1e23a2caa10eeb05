#include "src/agent/recording/rebinding.h"

#include <re2/re2.h>

#include <algorithm>

#include "src/agent/recording/masks.h"
#include "src/agent/recording/times.h"
#include "src/agent/recording/tokens.h"
#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

// Longer lists are paired by position.
constexpr size_t kMostItemsCompared = 300;
constexpr size_t kMostOccurrences = 16;

// Collects the tokens that distinguish a list item from the other items, ignoring ids.
void GatherTraits(const Json& value, const std::string& key, std::set<std::string>& traits) {
  if (value.is_structured()) {
    for (auto item = value.begin(); item != value.end(); ++item)
      GatherTraits(*item, value.is_object() ? item.key() : key, traits);
  } else if (!NamesAnId(key)) {
    const std::string text = TextOfLeaf(value);
    for (const std::string_view token : Tokens(text)) {
      traits.insert(Cat(key, "=", token));
      if (!HasDigit(token)) traits.insert(Cat(key, "==", token));  // A word counts twice.
    }
  }
}

// Pairs the items of two lists, most similar first, then nearest. Returns pairs of indices.
std::vector<std::pair<size_t, size_t>> PairUp(const Json& a, const Json& b) {
  std::vector<std::pair<size_t, size_t>> pairs;
  if (a == b || std::max(a.size(), b.size()) > kMostItemsCompared ||
      (!a.empty() && a[0].is_number())) {
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) pairs.emplace_back(i, i);
    return pairs;
  }
  std::vector<std::set<std::string>> traits(a.size() + b.size());
  for (size_t i = 0; i < traits.size(); ++i)
    GatherTraits(i < a.size() ? a[i] : b[i - a.size()], "", traits[i]);
  std::vector<std::tuple<ptrdiff_t, size_t, size_t, size_t>> candidates;
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < b.size(); ++j) {
      const std::set<std::string>& other = traits[a.size() + j];
      const ptrdiff_t shared = std::count_if(traits[i].begin(), traits[i].end(),
                                             [&](auto& trait) { return other.count(trait) != 0; });
      candidates.emplace_back(static_cast<ptrdiff_t>(traits[i].size() + other.size()) - 2 * shared,
                              std::max(i, j) - std::min(i, j), i, j);
    }
  }
  std::sort(candidates.begin(), candidates.end());
  std::vector<bool> taken(traits.size());
  for (const auto& [unlikeness, distance, i, j] : candidates) {
    if (taken[i] || taken[a.size() + j]) continue;
    taken[i] = taken[a.size() + j] = true;
    pairs.emplace_back(i, j);
  }
  return pairs;
}

// Whether the token at `index` is a name in a path below a temporary folder.
bool InTemporaryPath(const std::vector<std::string_view>& tokens, size_t index) {
  for (size_t i = index; i-- > 0 && tokens[i] != " " && tokens[i] != "\"";) {
    const std::string word = AsciiLower(tokens[i]);
    if ((word == "tmp" || word == "temp") && (tokens[i + 1] == "/" || tokens[i + 1] == "\\")) {
      return tokens[index].size() >= 6 && index - i <= 4;
    }
  }
  return false;
}

// An id is one word. A name such as "main" is not generated, and neither are -1 and the nil UUID.
bool CouldBeTheSameId(const std::string& old, const std::string& now) {
  if (now.empty() || now.find(' ') != std::string::npos || (now[0] == '-' && now.size() < 4))
    return false;
  if (old.size() >= 16 && std::set<char>(now.begin(), now.end()).size() <= 2) return false;
  return (HasDigit(old) && HasDigit(now)) || (now.size() == old.size() && now.size() >= 6);
}

int SharedWords(const std::string& a, const std::string& b) {
  int count = 0;
  const std::vector<std::string> others = WordsOfName(b);
  for (const std::string& word : WordsOfName(a)) {
    const auto alike = [&](const std::string& other) {
      return other == word || other == word + "s" || word == other + "s";
    };
    count += !NamesAnId(word) && std::any_of(others.begin(), others.end(), alike) ? 1 : 0;
  }
  return count;
}

}  // namespace

void Rebinder::NoteUse(const Json& arguments, const std::string& key) {
  if (arguments.is_structured()) {
    for (auto item = arguments.begin(); item != arguments.end(); ++item)
      NoteUse(*item, arguments.is_object() ? item.key() : key);
    return;
  }
  used_.insert(TextOfLeaf(arguments));
  if (NamesAnId(key)) used_as_ids_.insert(TextOfLeaf(arguments));
}

bool Rebinder::KnownChange(std::string_view old, std::string_view now) const {
  const auto seen = sightings_.find(std::string(old));
  return seen != sightings_.end() &&
         std::any_of(seen->second.begin(), seen->second.end(),
                     [&](const Occurrence& one) { return one.expected && one.now == now; });
}

std::optional<std::string> Rebinder::GivenId(const std::string& old,
                                             const Occurrence& occurrence) const {
  using Place = SentIds::Place;
  if (pinned_.count(old) != 0 && IsDistinctive(old) && !KnownChange(old, occurrence.now))
    return old;
  const std::string& context = occurrence.context;
  const size_t list = context.find("[]");
  const bool in_item =
      list != std::string::npos && list == context.rfind("[]") && context.rfind(' ') == list + 2;
  return sent_.Expected(old, occurrence.now, occurrence.key,
                        occurrence.in_text      ? Place::kText
                        : context == top_level_ ? Place::kTopLevelMember
                        : in_item               ? Place::kMemberOfListItem
                                                : Place::kNestedMember);
}

bool Rebinder::See(const std::string& old, Occurrence occurrence) {
  const bool same = old == occurrence.now;
  if (same && used_.count(old) == 0 && sightings_.count(old) == 0 && !NamesAnId(occurrence.key))
    return true;
  const std::string& now = occurrence.now;
  const bool is_id =
      NamesAnId(occurrence.key) || (occurrence.in_text && used_as_ids_.count(old) != 0);
  // A short word that only looks random may be a product code or a colour, and a long one is data.
  const bool is_generated =
      is_id || used_.count(old) != 0 || (old.size() >= 12 && old.size() <= 128);
  const bool random = is_generated && LooksRandom(old) && IsDistinctive(now) && !HasTime(old) &&
                      !NamesAChecksum(occurrence.key);
  // A small number under another name is not the id that it happens to equal.
  const bool follows_id = KnownChange(old, now) && (occurrence.in_text || IsDistinctive(old));
  occurrence.expected |= ((random || is_id) && CouldBeTheSameId(old, now)) || follows_id ||
                         (NamesADuration(occurrence.key) && HasDigit(now) && now[0] != '-');
  // A generated id stands for one thing in the whole run, and two ids in a list stay apart.
  const bool consistent =
      (!random || first_values_.try_emplace(old, now).first->second == now) &&
      (!is_id || occurrence.in_text ||
       ids_in_result_.try_emplace({Cat(occurrence.context, " ", occurrence.key), now}, old)
               .first->second == old);
  const std::string given =
      (same ? is_id || random : occurrence.expected) ? GivenId(old, occurrence).value_or(now) : now;
  if (given != now)
    wrong_id_ = Cat("\n  The result has the id ", Quote(now), " instead of ", Quote(given),
                    ", which the call or the prompt gave.");
  occurrence.expected &= consistent && given == now;
  occurrence.distinctive |= IsDistinctive(old) && IsDistinctive(occurrence.now);
  const bool fine = consistent && given == now && (same || occurrence.expected);
  std::vector<Occurrence>& all = sightings_[old];
  const auto alike = [&](const Occurrence& other) {
    return other.key == occurrence.key && other.context == occurrence.context;
  };
  all.erase(std::remove_if(all.begin(), all.end(), alike), all.end());
  if (all.size() >= kMostOccurrences) all.erase(all.begin());
  all.push_back(std::move(occurrence));
  return fine;
}

bool Rebinder::CompareTexts(const std::string& recorded, const std::string& live,
                            const std::string& key, const std::string& context) {
  if (recorded.find('\n') != std::string::npos || live.find('\n') != std::string::npos) {
    return CompareLists(Split(recorded, '\n'), Split(live, '\n'), key, context);
  }
  const std::vector<std::string_view> before = Tokens(recorded);
  const std::vector<std::string_view> after = Tokens(live);
  bool explained = before.size() == after.size();
  // Compare texts of different lengths from both ends, as far as their punctuation matches.
  const auto follow = [&](size_t i, size_t j) {
    const std::string old(before[i]);
    if (old != after[j] && !(HasDigit(old) || old.size() > 1)) return explained = false;
    if (old == after[j] && !HasDigit(old)) return true;
    Occurrence occurrence = {std::string(after[j]), "", context, /*in_text=*/true};
    for (size_t k = i; k-- > 0 && i - k <= 4 && occurrence.key.empty();) {
      if (before[k].size() > 1 || before[k] == "#")
        occurrence.key = before[k] == "#" && IntegerOf(Json(old)) ? "id" : before[k];
    }
    occurrence.expected = occurrence.distinctive =
        InTemporaryPath(before, i) && InTemporaryPath(after, j);
    explained &= See(old, std::move(occurrence));
    return true;
  };
  const size_t shorter = std::min(before.size(), after.size());
  size_t front = 0;
  while (front < shorter && follow(front, front)) ++front;
  for (size_t back = 1;
       front + back <= shorter && follow(before.size() - back, after.size() - back);)
    ++back;
  return explained;
}

bool Rebinder::CompareLists(const Json& recorded, const Json& live, const std::string& key,
                            const std::string& context) {
  bool explained = recorded.size() == live.size();
  for (const auto& [i, j] : PairUp(recorded, live)) {
    explained &= Compare(recorded[i], live[j], key, context + "[]") && i == j;
  }
  return explained;
}

bool Rebinder::Compare(const Json& recorded, const Json& live, const std::string& key,
                       const std::string& context) {
  if (recorded.is_array() && live.is_array()) return CompareLists(recorded, live, key, context);
  if (recorded.is_object() && live.is_object()) {
    bool explained = recorded.size() == live.size();
    const std::string inner = context + " " + key;
    for (const auto& [name, member] : MembersOf(recorded)) {
      explained &= live.contains(name) && Compare(member, At(live, name), name, inner);
    }
    return explained;
  }
  if (const std::string mask = MaskOfNumber(recorded); !mask.empty() && live.is_number())
    return Compare(mask, TextOfLeaf(live), key, context);
  if (recorded.is_number() && live.is_number())
    return See(TextOfLeaf(recorded), {TextOfLeaf(live), key, context});
  if (!recorded.is_string() || !live.is_string()) return recorded == live;
  const std::string old = Unmask(StringOf(recorded), StringOf(live));
  const bool whole = !key.empty() && See(old, {StringOf(live), key, context});
  // See() has already handled a single word above, under its member name.
  if (!key.empty() && Tokens(old).size() <= 1) return whole;
  return CompareTexts(old, StringOf(live), "", context) || whole;
}

bool Rebinder::Learn(const std::string& tool, const Json& recorded, const Json& live,
                     SentIds sent) {
  ids_in_result_.clear();
  wrong_id_.clear();
  sent_ = std::move(sent);
  sent_.NoteMembersOf(recorded);
  top_level_ = tool + " ";
  return Compare(recorded, live, "", tool);
}

std::string Rebinder::Unmask(const std::string& recorded, const std::string& live) {
  static const RE2* const kMask = new RE2(R"((\{\{(?:secret|var):[^{}]+\}\}))");
  if (recorded.find("{{") == std::string::npos || recorded == live) return recorded;
  std::string text = recorded;
  for (const auto& [mask, value] : masks_) {
    // Another number may have been masked because it was equal to a PIN. It must not change.
    const bool stays = value.size() < 6 && StartsWith(mask, "{{secret");
    if (stays || live.find(value) != std::string::npos)
      text = ReplaceAll(std::move(text), mask, value);
  }
  // Find the value in `live` by the characters that surround its mask in `text`.
  constexpr size_t kSurroundings = 16;
  re2::StringPiece mask;
  for (size_t at = 0; RE2::PartialMatch(re2::StringPiece(text).substr(at), *kMask, &mask);) {
    const auto start = static_cast<size_t>(mask.data() - text.data());
    at = start + mask.size();
    const std::string before =
        text.substr(start - std::min(start, kSurroundings), std::min(start, kSurroundings));
    const std::string after = text.substr(at, std::min(kSurroundings, text.find("{{", at) - at));
    const size_t found =
        live.compare(0, start, text, 0, start) == 0 ? start - before.size() : live.find(before);
    if (found == std::string::npos || found + before.size() >= live.size()) continue;
    const size_t from = found + before.size();
    size_t to = after.empty() ? live.size() : live.find(after, from + 1);
    if (to == std::string::npos) to = std::min(live.find(after[0], from + 1), live.size());
    const std::string name(mask);
    const std::string& value = masks_[name] = live.substr(from, to - from);
    if (StartsWith(name, "{{secret") || StartsWith(name, "{{var:env.")) AddSecret(value);
    text.replace(start, name.size(), value);
    at = start + value.size();
  }
  return text;
}

const Rebinder::Occurrence* Rebinder::BestOccurrence(const std::string& old, const std::string& key,
                                                     const std::string& tool) const {
  const auto seen = sightings_.find(old);
  if (seen == sightings_.end()) return nullptr;
  const bool wants_id = NamesAnId(key);
  const bool pinned = pinned_.count(old) != 0;
  const Occurrence* best = nullptr;
  int best_score = 1;
  for (const Occurrence& one : seen->second) {
    const bool both_ids = wants_id && NamesAnId(one.key);
    if (pinned && !(wants_id && (both_ids || one.in_text) && !IsDistinctive(old))) continue;
    int score = both_ids                                       ? 4
                : !one.in_text && one.key == key               ? 2
                : one.distinctive || (wants_id && one.in_text) ? 1
                                                               : 0;
    // If two kinds of object share an id, prefer related names: "noteId" matches "list_notes".
    if (score > 0)
      score += 4 * SharedWords(key, one.context + " " + one.key) +
               2 * SharedWords(tool, one.context + " " + one.key) + (one.key == key ? 1 : 0);
    if (score < best_score) continue;
    best_score = score;
    best = &one;
  }
  return best;
}

std::string Rebinder::ReplaceTokens(const std::string& text, bool only_expected) const {
  std::string result;
  for (const std::string_view token : Tokens(text)) {
    const auto seen = token.size() < 6 || pinned_.count(token) != 0
                          ? sightings_.end()
                          : sightings_.find(std::string(token));
    const Occurrence* latest = seen == sightings_.end() ? nullptr : &seen->second.back();
    result += latest != nullptr && latest->distinctive && (latest->expected || !only_expected)
                  ? latest->now
                  : token;
  }
  for (const auto& [mask, value] : masks_) result = ReplaceAll(std::move(result), mask, value);
  return result;
}

Json Rebinder::Rebind(const std::string& tool, const Json& arguments,
                      const std::string& key) const {
  if (arguments.is_structured()) {
    Json result = arguments.is_object() ? Json::object() : Json::array();
    for (auto item = arguments.begin(); item != arguments.end(); ++item) {
      if (arguments.is_object()) result[item.key()] = Rebind(tool, *item, item.key());
      if (arguments.is_array()) result.push_back(Rebind(tool, *item, key));
    }
    return result;
  }
  if (!arguments.is_string() && !arguments.is_number()) return arguments;
  if (const auto mask = masks_.find(MaskOfNumber(arguments)); mask != masks_.end()) {
    if (const std::optional<int64_t> number = IntegerOf(mask->second)) return *number;
  }
  const Occurrence* occurrence = BestOccurrence(TextOfLeaf(arguments), key, tool);
  if (arguments.is_string())
    return occurrence != nullptr ? occurrence->now : ReplaceTokens(StringOf(arguments), false);
  const std::optional<Json> number =
      occurrence != nullptr ? ParseJson(occurrence->now) : std::nullopt;
  return number && number->is_number() ? *number : arguments;
}

std::string Rebinder::RebindText(const std::string& text) const {
  return ReplaceTokens(text, true);
}

bool Rebinder::Matches(const Json& recorded, const Json& live) {
  if (recorded == live) return true;
  if (recorded.is_structured() || live.is_structured()) {
    if (recorded.type() != live.type() || recorded.size() != live.size()) return false;
    for (auto a = recorded.begin(), b = live.begin(); a != recorded.end(); ++a, ++b) {
      if ((recorded.is_object() && a.key() != b.key()) || !Matches(*a, *b)) return false;
    }
    return true;
  }
  if (const std::string mask = MaskOfNumber(recorded); !mask.empty() && live.is_number())
    return Matches(mask, TextOfLeaf(live));
  if (recorded.is_string() != live.is_string()) return false;
  const std::string now = TextOfLeaf(live);
  const std::map<std::string, std::string> masks_before = masks_;
  const std::string old = Unmask(TextOfLeaf(recorded), now);
  const std::vector<std::string_view> before = Tokens(old);
  const std::vector<std::string_view> after = Tokens(now);
  const bool same = KnownChange(old, now) ||
                    std::equal(before.begin(), before.end(), after.begin(), after.end(),
                               [&](auto a, auto b) { return a == b || KnownChange(a, b); });
  if (!same) masks_ = masks_before;
  return same;
}

void Rebinder::Pin(const std::string& prompt) {
  for (const std::string_view token : Tokens(prompt)) pinned_.emplace(token);
}

}  // namespace panecheck::internal
