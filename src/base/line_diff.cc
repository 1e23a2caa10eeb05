#include "src/base/line_diff.h"

#include <algorithm>

namespace panecheck::internal {
namespace {

using Lines = std::vector<std::string>;

// Returns the fewest lines to skip in `a` and `b` until they match again. If no match is within
// kFarthest, skips one line of each. The time stays linear and the diff correct, but not minimal.
std::pair<size_t, size_t> Resume(const Lines& a, size_t i, const Lines& b, size_t j) {
  constexpr size_t kFarthest = 200;
  for (size_t total = 1; total <= kFarthest; ++total) {
    for (size_t x = 0; x <= total; ++x) {
      const size_t y = total - x;
      if (i + x > a.size() || j + y > b.size()) continue;
      const bool ended = i + x == a.size() || j + y == b.size();
      if (ended ? i + x == a.size() && j + y == b.size() : a[i + x] == b[j + y]) return {x, y};
    }
  }
  return {i < a.size() ? 1 : 0, j < b.size() ? 1 : 0};
}

}  // namespace

Lines DiffLines(const Lines& a, const Lines& b, size_t context) {
  Lines all;
  for (size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      all.push_back("  " + a[i++]);
      ++j;
      continue;
    }
    auto [removed, added] = Resume(a, i, b, j);
    for (; removed > 0; --removed) all.push_back("- " + a[i++]);
    for (; added > 0; --added) all.push_back("+ " + b[j++]);
  }
  Lines diff;
  size_t next = 0;
  for (size_t at = 0; at < all.size(); ++at) {
    if (all[at][0] == ' ') continue;
    const size_t first = at - std::min(at, context);
    if (first > next && !diff.empty()) diff.emplace_back("...");
    for (next = std::max(next, first); next < std::min(all.size(), at + context + 1); ++next) {
      diff.push_back(all[next]);
    }
  }
  return diff;
}

}  // namespace panecheck::internal
