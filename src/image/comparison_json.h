#ifndef PANECHECK_SRC_IMAGE_COMPARISON_JSON_H_
#define PANECHECK_SRC_IMAGE_COMPARISON_JSON_H_

#include "panecheck/comparison.h"
#include "src/base/json.h"

namespace panecheck::internal {

// As `panecheck diff --json` prints it.
Json ToJson(const Comparison& comparison);
Json ToJson(const Rect& rect);
Json ToJson(Size size);
Json ToJson(Point point);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_COMPARISON_JSON_H_
