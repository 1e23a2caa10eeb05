// The auto method's verdict on patches. A patch is a group of touching cells with differences. The
// whole patch counts either as noise or as a change.
#ifndef PANECHECK_SRC_IMAGE_AUTO_PATCHES_H_
#define PANECHECK_SRC_IMAGE_AUTO_PATCHES_H_

#include <vector>

#include "src/image/auto_cell.h"

namespace panecheck::internal {

// Neighbouring cells of one row of cells, from `begin` up to `end`.
struct CellRun {
  int begin = 0;
  int end = 0;
  Tally tally;
};

// Sets each run's `tally.changed` to the verdict on its patch.
void JudgePatches(std::vector<std::vector<CellRun>>& rows);

// Whether a part of a patch, about the size of a word, has more or less ink than motion explains.
// In a long line of shifted text, one recoloured word would be lost in the total.
bool GainedOrLostInk(const Tally& part);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_AUTO_PATCHES_H_
