#ifndef PANECHECK_TESTS_CONTRACT_GALLERY_H_
#define PANECHECK_TESTS_CONTRACT_GALLERY_H_

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {

// For programs whose handlers report to a label that is described as "status".
class GalleryTest : public DesktopTest {
 protected:
  using DesktopTest::DesktopTest;

  void ExpectStatus(const std::string& text) {
    EXPECT_ELEMENT_STATE(gallery_.Find({.role = Role::kText, .description = "status"}),
                         HasName(text));
  }

  Window gallery_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_CONTRACT_GALLERY_H_
