// These tests use only the public headers, as a user's would. If one fails, mend panecheck.
#ifndef PANECHECK_TESTS_PROGRAMS_PROGRAMS_H_
#define PANECHECK_TESTS_PROGRAMS_PROGRAMS_H_

#include "panecheck/desktop.h"

namespace panecheck::test {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Programs = DesktopTest;
using QtPrograms = DesktopTest;

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_PROGRAMS_PROGRAMS_H_
