#ifndef PANECHECK_SRC_RESULTS_PASS_RATE_H_
#define PANECHECK_SRC_RESULTS_PASS_RATE_H_

#include "panecheck/pass_rate.h"

namespace panecheck::internal {

// Unbiased estimates of pass@k and pass^k from `passes` out of `runs`. Requires 1 <= k <= runs.
PassRate EstimatePassRate(int runs, int passes, int k);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_PASS_RATE_H_
