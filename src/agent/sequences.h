// Compares the calls of a trace with a list of expected ones.
#ifndef PANECHECK_SRC_AGENT_SEQUENCES_H_
#define PANECHECK_SRC_AGENT_SEQUENCES_H_

#include <cstddef>
#include <functional>
#include <optional>

namespace panecheck::internal {

enum class SequenceMode { kInOrder, kExactly, kInAnyOrder, kAtLeast, kAtMost };

// With neither set, the calls are as expected.
struct SequenceMiss {
  std::optional<size_t> expected;  // The first that no call stands for.
  std::optional<size_t> call;      // The first call that should not be there.
};

// One call stands for at most one expected call. Where order is free, the best pairing is found, so
// that a loose expectation does not use up the only call that fits a strict one.
SequenceMiss MatchSequence(SequenceMode mode, size_t expected_count, size_t call_count,
                           const std::function<bool(size_t expected, size_t call)>& fits);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_SEQUENCES_H_
