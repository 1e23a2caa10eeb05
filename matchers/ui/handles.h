#ifndef PANECHECK_MATCHERS_UI_HANDLES_H_
#define PANECHECK_MATCHERS_UI_HANDLES_H_

#include "matchers/core/access.h"
#include "matchers/core/perform.h"
#include "panecheck/locator.h"
#include "src/driver/search.h"

namespace panecheck::internal {

inline Locator MakeLocator(BoundSelector what) {
  return Access::Make<Locator>(std::make_shared<const BoundSelector>(std::move(what)));
}

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_UI_HANDLES_H_
