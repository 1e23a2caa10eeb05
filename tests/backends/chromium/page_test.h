#ifndef PANECHECK_TESTS_BACKENDS_CHROMIUM_PAGE_TEST_H_
#define PANECHECK_TESTS_BACKENDS_CHROMIUM_PAGE_TEST_H_

#include "matchers/core/test_context.h"
#include "panecheck/web.h"
#include "tests/support/site.h"
#include "tests/support/support.h"

namespace panecheck::test {

constexpr Color kRed = {255, 0, 0};
constexpr Color kLime = {0, 255, 0};
constexpr Color kBlue = {0, 0, 255};
constexpr Color kWhite = {255, 255, 255};

// The site outlives the browser. Baselines are in a folder of the test's own.
class PageTest : public testing::Test {
 protected:
  PageTest() { KeepBaselinesIn(baselines_); }

  Page Show(const std::string& body, const PageOptions& options = {},
            SourceLocation where = Here()) {
    return browser_.Open(site_.Page("/", body), options, where);
  }

  TempFolder baselines_;
  Site site_;
  Browser browser_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_BACKENDS_CHROMIUM_PAGE_TEST_H_
