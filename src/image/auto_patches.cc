#include "src/image/auto_patches.h"

#include <algorithm>

#include "src/base/rects.h"

namespace panecheck::internal {
namespace {

// For each run, in reading order, the number of the first run of its patch.
std::vector<size_t> Connect(const CellRows& rows) {
  std::vector<size_t> leader;
  const auto find = [&](size_t run) {
    while (leader[run] != run) run = leader[run] = leader[leader[run]];
    return run;
  };
  const auto join = [&](size_t one, size_t other) {
    one = find(one);
    other = find(other);
    leader[std::max(one, other)] = std::min(one, other);
  };
  for (size_t y = 0; y < rows.size(); ++y) {
    const size_t count_above = y == 0 ? 0 : rows[y - 1].size();
    const size_t first_above = leader.size() - count_above;
    size_t above = 0;
    int last_end = -1;
    for (const CellRun& run : rows[y]) {
      const size_t self = leader.size();
      leader.push_back(self);
      if (run.begin == last_end) join(self - 1, self);
      last_end = run.end;
      while (above < count_above && rows[y - 1][above].end < run.begin) ++above;
      for (size_t i = above; i < count_above && rows[y - 1][i].begin <= run.end; ++i)
        join(first_above + i, self);
    }
  }
  for (size_t run = 0; run < leader.size(); ++run) leader[run] = find(run);
  return leader;
}

}  // namespace

std::vector<Patch> FindPatches(CellRows& rows) {
  std::vector<size_t> patch_of = Connect(rows);
  std::vector<Patch> patches;
  size_t number = 0;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (CellRun& run : rows[y]) {
      const size_t leader = patch_of[number];
      if (leader == number) patches.emplace_back();
      run.patch = patch_of[number] = leader == number ? patches.size() - 1 : patch_of[leader];
      ++number;
      Patch& patch = patches[run.patch];
      patch.tally.Add(run.tally);
      patch.box = BoundingBox(patch.box, {run.begin * kCellSide, static_cast<int>(y) * kCellSide,
                                          (run.end - run.begin) * kCellSide, kCellSide});
    }
  }
  return patches;
}

}  // namespace panecheck::internal
