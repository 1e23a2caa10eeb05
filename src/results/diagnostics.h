// The state of a desktop or a page, for the report of a failed test.

#ifndef PANECHECK_SRC_RESULTS_DIAGNOSTICS_H_
#define PANECHECK_SRC_RESULTS_DIAGNOSTICS_H_

#include <optional>
#include <string>
#include "src/base/deadline.h"
#include "src/results/step_pictures.h"

namespace panecheck::internal {

// None of these methods starts anything, changes anything or waits for long.
class Diagnostics {
 public:
  virtual ~Diagnostics() = default;

  // Nothing if there is no screen yet, or none any more.
  virtual std::optional<Snapshot> Screenshot() = 0;
  // The elements, and what the programs have printed. Either may be empty.
  virtual std::string TreeText() = 0;
  virtual std::string Output() = 0;
  // Lines to add to each failure's message. Each starts with a line end.
  virtual std::string Remarks() { return {}; }
  // When an action last used it, if that is known. The one that a step used provides its pictures.
  virtual Clock::time_point LastUse() const { return {}; }
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_DIAGNOSTICS_H_
