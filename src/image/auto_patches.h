// Groups the cells of the auto method into patches. A patch is a group of touching cells with
// differences. The whole patch counts either as noise or as a change.
#ifndef PANECHECK_SRC_IMAGE_AUTO_PATCHES_H_
#define PANECHECK_SRC_IMAGE_AUTO_PATCHES_H_

#include <vector>

#include "panecheck/geometry.h"
#include "src/image/auto_cell.h"

namespace panecheck::internal {

// A run that may be noise ends at every multiple of this many cells.
constexpr int kLongestRun = 8;

// Neighbouring cells of one row of cells, from `begin` up to `end`.
struct CellRun {
  int begin = 0;
  int end = 0;
  Tally tally;
  size_t patch = 0;  // Its index in the result of FindPatches.
};
using CellRows = std::vector<std::vector<CellRun>>;

struct Patch {
  Tally tally;
  Rect box;                // In pixels.
  Motion motion;           // The one motion that fits the whole patch best.
  bool is_sample = false;  // Whether the noise of the picture is learned from it.
};

std::vector<Patch> FindPatches(CellRows& rows);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_PATCHES_H_
