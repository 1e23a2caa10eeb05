#include "src/agent/sequences.h"

#include <algorithm>
#include <vector>

namespace panecheck::internal {
namespace {

using MatchesAt = std::function<bool(size_t, size_t)>;

SequenceMiss MatchInOrder(bool gaps, size_t expected_count, size_t call_count,
                          const MatchesAt& fits) {
  size_t call = 0;
  for (size_t expected = 0; expected < expected_count; ++expected, ++call) {
    while (gaps && call < call_count && !fits(expected, call)) ++call;
    if (call == call_count) return {expected, std::nullopt};
    if (!gaps && !fits(expected, call)) return {expected, call};
  }
  return gaps || call == call_count ? SequenceMiss{} : SequenceMiss{std::nullopt, call};
}

// Finds a maximum bipartite matching with augmenting paths.
SequenceMiss MatchInAnyOrder(size_t expected_count, size_t call_count, const MatchesAt& fits) {
  std::vector<std::vector<size_t>> options(expected_count);
  std::vector<std::optional<size_t>> holder(call_count);
  std::vector<bool> tried;
  const std::function<bool(size_t)> place = [&](size_t expected) {
    return std::any_of(options[expected].begin(), options[expected].end(), [&](size_t call) {
      if (tried[call]) return false;
      tried[call] = true;
      if (holder[call] && !place(*holder[call])) return false;
      holder[call] = expected;
      return true;
    });
  };
  SequenceMiss miss;
  for (size_t expected = 0; expected < expected_count; ++expected) {
    for (size_t call = 0; call < call_count; ++call) {
      if (fits(expected, call)) options[expected].push_back(call);
    }
    tried.assign(call_count, false);
    if (!place(expected) && !miss.expected) miss.expected = expected;
  }
  const auto spare = std::find(holder.begin(), holder.end(), std::nullopt);
  if (spare != holder.end()) miss.call = static_cast<size_t>(spare - holder.begin());
  return miss;
}

}  // namespace

SequenceMiss MatchSequence(SequenceMode mode, size_t expected_count, size_t call_count,
                           const MatchesAt& fits) {
  if (mode == SequenceMode::kInOrder || mode == SequenceMode::kExactly) {
    return MatchInOrder(mode == SequenceMode::kInOrder, expected_count, call_count, fits);
  }
  SequenceMiss miss = MatchInAnyOrder(expected_count, call_count, fits);
  if (mode == SequenceMode::kAtLeast) miss.call.reset();
  if (mode == SequenceMode::kAtMost) miss.expected.reset();
  return miss;
}

}  // namespace panecheck::internal
