// Something that a test drives, and that can tell how it stood when the test failed.

#ifndef PANECHECK_RESULTS_WITNESS_H_
#define PANECHECK_RESULTS_WITNESS_H_

#include <optional>
#include <string>

#include "src/base/deadline.h"
#include "src/results/step_pictures.h"

namespace panecheck::internal {

// None of these starts anything, changes anything or waits for long.
class Witness {
 public:
  virtual ~Witness() = default;

  // Nothing if it has no screen yet, or none any more.
  virtual std::optional<Snapshot> Look() = 0;
  // Its elements, and what its programs have printed. Either may be empty.
  virtual std::string TreeText() = 0;
  virtual std::string Output() = 0;
  // Lines for each failure's message, each after a line end.
  virtual std::string Remarks() { return {}; }
  // Of several witnesses, an action is pictured by the one that it has used, if any knows that.
  virtual Clock::time_point LastUse() const { return {}; }
};

class TestRecord;
// Writes last.png, last.tree.txt and output.txt, and lists them as the record's evidence.
void KeepTestimony(Witness& witness, TestRecord& record);

}  // namespace panecheck::internal

#endif  // PANECHECK_RESULTS_WITNESS_H_
