#ifndef PANECHECK_MATCHERS_UI_HANDLES_H_
#define PANECHECK_MATCHERS_UI_HANDLES_H_

#include "matchers/core/access.h"
#include "matchers/core/perform.h"
#include "panecheck/locator.h"
#include "src/ui/search.h"

namespace panecheck::internal {

inline Locator MakeLocator(Located what) {
  return Access::Make<Locator>(std::make_shared<const Located>(std::move(what)));
}

// `"File" > "Save"`
inline std::string MenuPath(std::vector<std::string> path) {
  for (std::string& name : path) name = Quote(name);
  return Join(path, " > ");
}

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_UI_HANDLES_H_
