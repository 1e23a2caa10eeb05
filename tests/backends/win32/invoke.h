
#ifndef PANECHECK_TESTS_BACKENDS_WIN32_INVOKE_H_
#define PANECHECK_TESTS_BACKENDS_WIN32_INVOKE_H_

#include "matchers/ui/handles.h"
#include "src/driver/actions.h"
#include "tests/support/support.h"

namespace panecheck::test {

// An element's default action, which file dialogs and the MCP tools use.
inline void Invoke(const Locator& locator) {
  ASSERT_NE(internal::Access::Impl(locator), nullptr);
  EXPECT_EQ(internal::Invoke(*internal::Access::Impl(locator), internal::Deadline(10s)),
            absl::OkStatus());
}

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_BACKENDS_WIN32_INVOKE_H_
