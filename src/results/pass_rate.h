#ifndef PANECHECK_SRC_RESULTS_PASS_RATE_H_
#define PANECHECK_SRC_RESULTS_PASS_RATE_H_

#include "panecheck/pass_rate.h"

namespace panecheck::internal {

// The unbiased estimates from `passes` of `runs`, for k from 1 to `runs`.
PassRate EstimatePassRate(int runs, int passes, int k);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_PASS_RATE_H_
