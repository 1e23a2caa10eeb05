// Compares the calls of a trace with a list of expected ones.
#ifndef PANECHECK_SRC_AGENT_SEQUENCES_H_
#define PANECHECK_SRC_AGENT_SEQUENCES_H_

#include <cstddef>
#include <functional>
#include <optional>

namespace panecheck::internal {

enum class SequenceMode { kInOrder, kExactly, kInAnyOrder, kAtLeast, kAtMost };

// If neither member is set, the calls are as expected.
struct SequenceMiss {
  std::optional<size_t> expected;  // The first expected call that has no match.
  std::optional<size_t> call;      // The first call that should not be there.
};

// Each call matches at most one expected call. In unordered modes the best pairing is found, so
// that a loose expectation does not take the only call that fits a strict expectation.
SequenceMiss MatchSequence(SequenceMode mode, size_t expected_count, size_t call_count,
                           const std::function<bool(size_t expected, size_t call)>& fits);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_SEQUENCES_H_
